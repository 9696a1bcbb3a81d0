package kernel

import "ppl-playground/core/internal/vector"

// Take is vector.Take: the given rows of any vector, with null for a negative one.
func (r *Runner) Take(out *Buffer, v *vector.Vector, rows []int32) *vector.Vector {
	return v.Take(rows)
}

// Gather returns values[row] for each of rows, and zero for a negative one. Out may be rows itself.
func Gather[T int64 | uint64 | float64 | int32 | bool](r *Runner, out, values []T, rows []int32) []T {
	out = sized(out, len(rows))
	for i, row := range rows {
		var value T
		if row >= 0 {
			value = values[row]
		}
		out[i] = value
	}
	return out
}

// GatherValid returns the validity of each of rows. A negative row is null.
func (r *Runner) GatherValid(out []byte, valid vector.Bitmap, rows []int32) vector.Bitmap {
	gathered := vector.Bitmap{Bits: allSet(out, len(rows))}
	nulls := false
	for i, row := range rows {
		if row < 0 || !valid.Has(int(row)) {
			gathered.Clear(i, len(rows))
			nulls = true
		}
	}
	if !nulls {
		return vector.Bitmap{}
	}
	return gathered
}

// Sequence returns length numbers from start on, each step more than the last.
func (r *Runner) Sequence(out []int32, start, step, length int) []int32 {
	out = sized(out, length)
	for i := range out {
		out[i] = int32(start + i*step)
	}
	return out
}

// Mask returns length booleans, of which just the given rows are true.
func (r *Runner) Mask(out []bool, rows []int32, length int) []bool {
	out = sized(out, length)
	clear(out)
	for _, row := range rows {
		out[row] = true
	}
	return out
}
