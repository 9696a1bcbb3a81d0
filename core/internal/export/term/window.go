package term

import (
	"fmt"
	"strings"

	"ppl-playground/core/internal/export/order"
)

// Window returns a printer that puts each aggregate over a window.
func (p Printer) Window(n *order.Window) Printer {
	p.window = n
	return p
}

func (p Printer) over(aggregate *Term) string {
	n := p.window
	if n == nil {
		return ""
	}
	var clauses []string
	if len(n.Keys) > 0 {
		clauses = append(clauses, "PARTITION BY "+p.List(p.Terms(n.Keys...)))
	}
	if len(n.Along) > 0 {
		clauses = append(clauses, "ORDER BY "+p.Keys(Keys(n.Along)))
	} else if n.Frame != nil && p.Target == Spark {
		clauses = append(clauses, "ORDER BY NULL") // it insists on one
	}
	if n.Frame != nil && aggregate.Name != "row_number" {
		unit := "ROWS"
		if n.ByValue {
			unit = "RANGE"
		}
		from, to := n.Bounds()
		clauses = append(clauses, unit+" BETWEEN "+bound(from)+" AND "+bound(to))
	}
	return " OVER (" + strings.Join(clauses, " ") + ")"
}

func bound(back int) string {
	switch back {
	case order.Unbounded:
		return "UNBOUNDED PRECEDING"
	case 0:
		return "CURRENT ROW"
	}
	return fmt.Sprintf("%d PRECEDING", back)
}
