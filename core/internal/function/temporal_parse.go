package function

import (
	"time"

	"ppl-playground/core/internal/types"
)

// ParseTemporal reads a date, time or timestamp as a cast does.
func ParseTemporal(text string, as *types.Type) (time.Time, error) {
	layouts := []string{time.DateTime, "2006-01-02 15:04", time.RFC3339, "2006-01-02T15:04:05"}
	if as.Kind == types.TimeKind {
		layouts = append(layouts, time.TimeOnly, "15:04")
	} else {
		layouts = append(layouts, time.DateOnly)
	}
	for _, layout := range layouts {
		if t, err := time.Parse(layout, text); err == nil {
			return t.UTC(), nil
		}
	}
	return time.Time{}, Errorf("%q is not a %s", text, as)
}
