package bind

import (
	"strings"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/syntax/ast"
)

// warnOfWeeks marks the specifiers for which a cluster departs from its own reference.
func (r *relation) warnOfWeeks(e *ast.Call, c *pendingCall) {
	if c.Name != "date_format" && c.Name != "from_unixtime" || len(c.Args) != 2 {
		return
	}
	if format, _ := c.Args[1].Value.(string); strings.Contains(format, "%u") || strings.Contains(format, "%v") {
		r.warn(diag.ClusterDiffers, e.Args[1], "in a year that starts on a Thursday, a cluster numbers the weeks of %%u and %%v one lower")
	}
}
