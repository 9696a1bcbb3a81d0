package samples

import (
	"math"
	"math/rand/v2"
)

// dice is a seeded source of the distributions that the tables draw from.
type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 2025))} }

// between includes both ends.
func (d dice) between(low, high int) int { return low + d.IntN(high-low+1) }

func (d dice) chance(probability float64) bool { return d.Float64() < probability }

func (d dice) normal(mean, deviation float64) float64 { return mean + deviation*d.NormFloat64() }

// skewed is log-normal: always positive, with the long tail of money and latency.
func (d dice) skewed(median, spread float64) float64 { return median * math.Exp(d.normal(0, spread)) }

func pick[T any](d dice, choices []T) T { return choices[d.IntN(len(choices))] }

func pickWeighted[T any](d dice, choices []T, weight func(T) int) T {
	total := 0
	for _, choice := range choices {
		total += weight(choice)
	}
	index := 0
	for left := d.IntN(total); left >= weight(choices[index]); index++ {
		left -= weight(choices[index])
	}
	return choices[index]
}

// orNull returns nil with the given probability.
func orNull[T any](d dice, probability float64, value T) *T {
	if d.chance(probability) {
		return nil
	}
	return &value
}

func clamp(value, low, high float64) float64 { return min(max(value, low), high) }

func roundTo(value float64, step int) int { return int(math.Round(value/float64(step))) * step }
