package function

import (
	"math/rand/v2"

	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

func init() {
	declare(Family{Name: "math", Functions: []*Function{{
		Name: "rand", Volatile: true,
		Doc:       "Returns a random number from 0 up to 1, anew for each row.",
		Example:   Example{Expr: `rand() < 1`, Want: `true`},
		Overloads: []Overload{Fixed(Whole(types.Double, randomNumbers))},
	}}})
}

func randomNumbers(in Input) *vector.Vector {
	numbers := make([]float64, in.Len)
	for row := range numbers {
		numbers[row] = rand.Float64()
	}
	return vector.NewFloats(types.Double, numbers, vector.Bitmap{})
}
