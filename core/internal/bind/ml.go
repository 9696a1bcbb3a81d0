package bind

import "ppl-playground/core/internal/syntax/ast"

// needsCluster is the error of a command that calls a cluster's plugin, and nil for any other.
func needsCluster(name ast.Word) error {
	if name.Text != "ad" && name.Text != "kmeans" && name.Text != "ml" {
		return nil
	}
	return mistake(name, "%s runs only on a cluster", name.Text).WithHint("it needs OpenSearch's ML Commons plugin")
}
