package core_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ppl-playground/core"
)

const runawayJoin = "source=logs | cross join logs | cross join logs"

func TestRunawayJoinStreamsItsFirstRows(t *testing.T) {
	result, err := withSamples(t).Query(t.Context(), runawayJoin+" | fields severityText", core.Options{SizeLimit: new(20)})
	require.NoError(t, err)
	assert.True(t, result.Truncated)
}

func TestRunawaysCanBeCancelled(t *testing.T) {
	engine := withSamples(t)
	for _, ppl := range []string{
		runawayJoin + " | stats count()",
		"source=logs as a | where exists [" + runawayJoin + " | where severityNumber = a.severityNumber + 99 or rand() > 2]",
		runawayJoin + " | graphlookup logs start=severityText edge=severityText-->severityText maxDepth=9 as all | stats count()",
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		_, err := engine.Query(ctx, ppl, core.Options{})
		cancel()
		assert.ErrorIs(t, err, context.DeadlineExceeded, ppl)
	}
}
