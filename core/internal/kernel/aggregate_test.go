package kernel

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

const groupCount = 4

// group keeps every value, and folds them when asked.
type group struct {
	count  int64
	ints   []int64
	floats []float64
}

func (g *group) add(value any) {
	switch x := value.(type) {
	case nil:
		return
	case int64:
		g.ints = append(g.ints, x)
	case float64:
		g.floats = append(g.floats, x)
	}
	g.count++
}

func (g *group) state(fold Fold) State {
	s := State{Count: g.count}
	switch {
	case fold == Count || g.count == 0:
	case fold == Sum:
		total := new(big.Int)
		for _, x := range g.ints {
			total.Add(total, big.NewInt(x))
			s.Int += x
		}
		s.Carry = total.Sub(total, big.NewInt(s.Int)).Rsh(total, 64).Int64()
		for _, x := range g.floats {
			s.Float += x
		}
	case g.ints != nil:
		s.Int = map[Fold]int64{Min: slices.Min(g.ints), Max: slices.Max(g.ints)}[fold]
	default:
		s.Float = map[Fold]float64{Min: slices.Min(g.floats), Max: slices.Max(g.floats)}[fold]
	}
	return s
}

// foldInput returns floats that add up exactly, in any order.
func (d dice) foldInput(t *types.Type) (*vector.Vector, Rows) {
	length := d.length()
	v, rows := d.column(t, length), Rows{Length: length}
	if t == types.Double {
		odd := pick(d, 0, 0, 0, math.NaN(), math.Inf(1), math.Inf(-1))
		v = column(d, t, length, func() float64 { return pick(d, odd, float64(d.IntN(99)-70)/4, float64(d.IntN(9))) })
	}
	if d.IntN(3) == 0 {
		rows.Length = d.length()
		rows.Selection = d.rows(rows.Length, length)
	}
	if d.IntN(3) == 0 {
		rows.Groups = d.rows(rows.Length, groupCount)
		if d.flip() {
			slices.Sort(rows.Groups)
		}
	}
	return v, rows
}

func newStates(fold Fold, count int) *States {
	states := new(States)
	states.Grow(fold, count)
	return states
}

func requireStates(t *rapid.T, fold Fold, groups []group, states *States, as *types.Type) {
	for i := range groups {
		want, got := groups[i].state(fold), states.At(i, vector.LayoutOf(as))
		require.Equal(t, []any{want.Count, want.Int, want.Carry, plain(want.Float)}, []any{got.Count, got.Int, got.Carry, plain(got.Float)})
	}
}

func TestAggregate(t *testing.T) {
	check(t, func(t *rapid.T, r *Runner, d dice) {
		fold, as := pick(d, Count, Sum, Sum, Min, Max), pick(d, types.BigInt, types.Double)
		groups, states := make([]group, groupCount), newStates(fold, groupCount)
		for range 3 {
			v, rows := d.foldInput(as)
			for i := range rows.Length {
				groups[rows.group(i)].add(v.Value(rows.row(i)))
			}
			ran := requireKernel(t, r)
			r.Aggregate(fold, states, v, rows)
			if fold != Count || rows.Groups != nil {
				ran()
			}
			requireStates(t, fold, groups, states, as)
		}
	})
}

func TestRunning(t *testing.T) {
	check(t, func(t *rapid.T, r *Runner, d dice) {
		fold, as := pick(d, Count, Sum, Sum, Min, Max), pick(d, types.BigInt, types.Double)
		groups, states := make([]group, groupCount), newStates(fold, groupCount)
		for range 2 {
			v, rows := d.foldInput(as)
			want, wantOK, resultType := make([]any, rows.Length), true, as
			for i := range want {
				g := &groups[rows.group(i)]
				g.add(v.Value(rows.row(i)))
				switch s := g.state(fold); {
				case fold == Count:
					want[i], resultType = s.Count, types.BigInt
				case g.ints != nil:
					want[i], wantOK = s.Int, wantOK && s.Carry == 0
				case g.floats != nil:
					want[i] = plain(s.Float)
				}
			}
			ran := requireKernel(t, r)
			got, ok := r.Running(d.dirty(), fold, states, v, rows, resultType)
			ran()
			require.Equal(t, wantOK, ok)
			require.Equal(t, want, valuesOf(got))
			requireStates(t, fold, groups, states, as)
		}
	})
}

func TestCountingRowsNeedsNoVector(t *testing.T) {
	r, states := &Runner{Enabled: true, eager: true}, newStates(Count, 2)
	r.Aggregate(Count, states, nil, Rows{Length: 3, Groups: []int32{1, 0, 1}})
	r.Aggregate(Count, states, nil, Rows{Length: 4})
	require.Equal(t, []int64{5, 2}, states.Counts().Ints())
}

func TestIntSumSeesPastAnOverflow(t *testing.T) {
	states := newStates(Sum, 1)
	new(Runner).Aggregate(Sum, states, vector.Of(types.BigInt, int64(1<<62), int64(1<<62), int64(1<<62)), Rows{Length: 3})
	require.Equal(t, 0x3p62, states.At(0, vector.Ints).IntSum())
	_, ok := new(Runner).Results(states, types.BigInt)
	require.False(t, ok)
}

func TestFoldsThatShareALoop(t *testing.T) {
	check(t, func(t *rapid.T, r *Runner, d dice) {
		length := d.length()
		ids, tasks := d.rows(length, groupCount), make([]Task, 1+d.IntN(2*mostFoldsTogether))
		for i := range tasks {
			fold := pick(d, Count, Sum, Min, Max)
			v, _ := d.foldInput(pick(d, types.BigInt, types.Double))
			tasks[i] = Task{fold, newStates(fold, groupCount), v, Rows{Length: length, Groups: ids}}
			if v.Len() < length || d.flip() {
				tasks[i].Rows.Selection = d.rows(length, v.Len())
			}
		}
		defer requireKernel(t, r)()
		r.AggregateAll(tasks)
		for _, task := range tasks {
			groups := make([]group, groupCount)
			for i, id := range ids {
				groups[id].add(task.Values.Value(task.Rows.row(i)))
			}
			requireStates(t, task.Fold, groups, task.States, task.Values.Type)
		}
	})
}
