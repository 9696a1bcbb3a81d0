package substrait

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	pb "github.com/substrait-io/substrait-protobuf/go/substraitpb"

	"ppl-playground/core/internal/export/order"
	"ppl-playground/core/internal/export/term"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/types"
)

func (w *writer) node(node plan.Node) *relation {
	switch n := node.(type) {
	case *plan.Scan:
		return w.read(n)
	case *plan.Filter:
		in, condition := w.written[n.Input], term.All(w.Terms(n.Conditions...)...)
		filter := &pb.FilterRel{Input: in.rel, Condition: w.expression(condition, in)}
		return over(&pb.Rel{RelType: &pb.Rel_Filter{Filter: filter}}, "Filter "+w.printer().Print(condition), in)
	case *plan.Project:
		return w.project(w.written[n.Input], n.Columns(), w.Terms(n.Items.Exprs()...))
	case *plan.Aggregate:
		return w.aggregate(n)
	case *order.Window:
		return w.window(n)
	case *order.Fetch:
		return w.fetch(n)
	case *plan.Union:
		return w.union(n)
	case *plan.Join:
		return w.join(n)
	}
	panic(fmt.Sprintf("%T is left after ordering", node))
}

func (w *writer) read(n *plan.Scan) *relation {
	fields := w.Fields(n)
	read := &pb.ReadRel{
		BaseSchema: &pb.NamedStruct{Struct: typeOf(types.StructOf(fields...)).GetStruct()},
		ReadType:   &pb.ReadRel_NamedTable_{NamedTable: &pb.ReadRel_NamedTable{Names: []string{n.Table.Name}}},
	}
	read.BaseSchema.Struct.Nullability = pb.Type_NULLABILITY_REQUIRED
	var names []string
	for _, field := range fields {
		names = append(names, field.Name)
		read.BaseSchema.Names = appendNames(read.BaseSchema.Names, field.Name, field.Type)
	}
	label := fmt.Sprintf("Read %s [%s]", n.Table.Name, plan.Items(plan.Keep(n.Output...)))
	return over(&pb.Rel{RelType: &pb.Rel_Read{Read: read}}, label).giving(n.Output, names)
}

// project gives the columns, each as a term defines it. One that only renames another shares its position.
func (w *writer) project(in *relation, columns []*plan.Column, terms []*term.Term) *relation {
	positions := map[*plan.Column]int{}
	var kept []*plan.Column
	var definitions []*term.Term
	for i, t := range terms {
		twin := slices.IndexFunc(definitions, func(d *term.Term) bool {
			return t.Kind == term.Column && d.Kind == term.Column && in.positions[t.Column] == in.positions[d.Column]
		})
		if positions[columns[i]] = twin; twin < 0 {
			positions[columns[i]], kept, definitions = len(kept), append(kept, columns[i]), append(definitions, t)
		}
	}
	r := w.emit(in, kept, definitions)
	r.positions = positions
	return r
}

// arrange gives exactly these columns, in this order.
func (w *writer) arrange(in *relation, columns []*plan.Column) *relation {
	terms := make([]*term.Term, len(columns))
	for i, column := range columns {
		terms[i] = term.Of(column)
	}
	return w.emit(in, columns, terms)
}

// emit gives each term a position of its own.
func (w *writer) emit(in *relation, columns []*plan.Column, terms []*term.Term) *relation {
	if len(terms) == 0 { // a relation needs a column
		columns, terms = []*plan.Column{{Name: "one", T: types.Boolean}}, []*term.Term{term.All()}
	}
	project, isIdle := &pb.ProjectRel{Input: in.rel}, len(terms) == len(in.names)
	var mapping []int32
	var labels []string
	for i, t := range terms {
		position, passes := in.positions[t.Column]
		if !passes || slices.Contains(mapping, int32(position)) {
			position = len(in.names) + len(project.Expressions)
			project.Expressions = append(project.Expressions, w.expression(t, in))
		}
		label := columns[i].String()
		if definition := w.printer().Print(t); definition != label {
			label += " = " + definition
		}
		mapping, labels, isIdle = append(mapping, int32(position)), append(labels, label), isIdle && position == i
	}
	if isIdle {
		return new(*in).giving(columns, in.names)
	}
	project.Common = &pb.RelCommon{EmitKind: &pb.RelCommon_Emit_{Emit: &pb.RelCommon_Emit{OutputMapping: mapping}}}
	return over(&pb.Rel{RelType: &pb.Rel_Project{Project: project}}, "Project "+strings.Join(labels, ", "), in).giving(columns, w.namesOf(terms, in))
}

func (w *writer) fetch(n *order.Fetch) *relation {
	w.CheckOrder(n.Keys)
	r := w.written[n.Input]
	if keys := term.Keys(n.Keys); len(keys) > 0 {
		sort := &pb.SortRel{Input: r.rel, Sorts: w.sorts(keys, r)}
		r = over(&pb.Rel{RelType: &pb.Rel_Sort{Sort: sort}}, "Sort "+w.printer().Keys(keys), r)
	}
	if n.Range == nil {
		return r
	}
	//nolint:staticcheck // DataFusion 44 does not read the expressions that replace these fields.
	fetch := &pb.FetchRel{Input: r.rel, OffsetMode: &pb.FetchRel_Offset{Offset: int64(n.Range.Offset)}, CountMode: &pb.FetchRel_Count{Count: int64(n.Range.Count)}}
	return over(&pb.Rel{RelType: &pb.Rel_Fetch{Fetch: fetch}}, "Fetch "+n.Range.String(), r)
}

func (w *writer) union(n *plan.Union) *relation {
	set := &pb.SetRel{Op: pb.SetRel_SET_OP_UNION_ALL}
	var branches []*relation
	for i, input := range n.Branches {
		branch := w.arrange(w.written[input], n.Sources[i])
		set.Inputs, branches = append(set.Inputs, branch.rel), append(branches, branch)
	}
	r := over(&pb.Rel{RelType: &pb.Rel_Set{Set: set}}, "Set UNION ALL", branches...)
	r.positions = positionsOf(n.Output)
	return r
}

var joinTypes = map[plan.JoinKind]pb.JoinRel_JoinType{
	plan.InnerJoin: pb.JoinRel_JOIN_TYPE_INNER, plan.FullJoin: pb.JoinRel_JOIN_TYPE_OUTER,
	plan.LeftJoin: pb.JoinRel_JOIN_TYPE_LEFT, plan.RightJoin: pb.JoinRel_JOIN_TYPE_RIGHT,
	plan.SemiJoin: pb.JoinRel_JOIN_TYPE_LEFT_SEMI, plan.AntiJoin: pb.JoinRel_JOIN_TYPE_LEFT_ANTI,
}

func (w *writer) join(n *plan.Join) *relation {
	left, right := w.written[n.Left], w.written[n.Right]
	sifts := n.Kind == plan.SemiJoin || n.Kind == plan.AntiJoin
	if !sifts {
		right = w.namedApart(right, n.Right.Columns(), left.names)
	}
	pairs := &relation{names: slices.Concat(left.names, right.names), positions: maps.Clone(left.positions)}
	for column, position := range right.positions {
		pairs.positions[column] = len(left.names) + position
	}
	condition := term.All(w.Terms(n.Conditions...)...)
	join := &pb.JoinRel{Left: left.rel, Right: right.rel, Type: joinTypes[n.Kind], Expression: w.expression(condition, pairs)}
	r := over(&pb.Rel{RelType: &pb.Rel_Join{Join: join}}, fmt.Sprintf("Join %s on %s", n.Kind, w.printer().Print(condition)), left, right)
	if !sifts {
		r.names, r.positions = pairs.names, pairs.positions
	}
	return r
}

// namedApart wraps in COALESCE each column whose name is taken. Substrait has no other way to rename one, and
// DataFusion 44 loses track of equal names from one join to the next.
func (w *writer) namedApart(in *relation, columns []*plan.Column, taken []string) *relation {
	terms := make([]*term.Term, len(columns))
	for i, column := range columns {
		terms[i] = term.Of(column)
		for !column.T.IsNested() && slices.Contains(taken, w.namesOf(terms[i:i+1], in)[0]) {
			terms[i] = &term.Term{Kind: term.Function, Name: "coalesce", Type: column.T, Args: []*term.Term{terms[i], term.Of(column)}}
		}
	}
	return w.project(in, columns, terms)
}
