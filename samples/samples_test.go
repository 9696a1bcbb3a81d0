package samples

import (
	"bytes"
	"encoding/json"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func decode[Row any](t *testing.T, name string) []Row {
	t.Helper()
	var rows []Row
	for line := range bytes.Lines(NDJSON(name)) {
		var row Row
		require.NoError(t, json.Unmarshal(line, &row))
		rows = append(rows, row)
	}
	return rows
}

func where[Row any](rows []Row, keep func(Row) bool) []Row {
	return slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return !keep(row) })
}

func mean[Row any](rows []Row, value func(Row) int) float64 {
	sum := 0
	for _, row := range rows {
		sum += value(row)
	}
	return float64(sum) / float64(len(rows))
}

func TestTablesAreTheSameEveryTime(t *testing.T) {
	for _, name := range Names {
		first, second := NDJSON(name), NDJSON(name)
		assert.True(t, bytes.Equal(first, second), name)
	}
}

func TestUnknownTablePanics(t *testing.T) {
	assert.Panics(t, func() { NDJSON("orders") })
}

func TestAddressesAreReservedForDocumentation(t *testing.T) {
	reserved := []string{"192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24"}
	emails := regexp.MustCompile(`\w@[\w.]+`)
	addresses := regexp.MustCompile(`\d+\.\d+\.\d+\.\d+`)
	for _, name := range Names {
		text := string(NDJSON(name))
		for _, email := range emails.FindAllString(text, -1) {
			require.True(t, strings.HasSuffix(email, "example.com") || strings.HasSuffix(email, "example.org"), email)
		}
		for _, address := range addresses.FindAllString(text, -1) {
			require.Contains(t, reserved, netip.PrefixFrom(netip.MustParseAddr(address), 24).Masked().String())
		}
	}
}

func TestAccounts(t *testing.T) {
	rows := decode[account](t, "accounts")
	require.Len(t, rows, 1000)

	funded := where(rows, func(a account) bool { return a.Balance != nil })
	assert.InDelta(t, 990, len(funded), 9, "a few balances are null")
	balance := func(a account) int { return *a.Balance }
	assert.Greater(t,
		mean(where(funded, func(a account) bool { return a.Age >= 50 }), balance),
		2*mean(where(funded, func(a account) bool { return a.Age < 30 }), balance))
}

func TestEmployees(t *testing.T) {
	rows := decode[employee](t, "employees")
	require.Len(t, rows, 200)

	var salaries []int
	for _, row := range rows {
		salaries = append(salaries, row.Salary)
		assert.NotEmpty(t, row.Skills)
	}
	slices.Sort(salaries)
	assert.Equal(t, 20000, salaries[199])
	assert.Less(t, salaries[198], 20000)
	assert.Less(t, len(slices.Compact(salaries)), 200, "some salaries tie")
	assert.InDelta(t, 10, len(where(rows, func(e employee) bool { return e.Score == nil })), 9, "a few scores are null")

	pay := func(level string) float64 {
		return mean(where(rows, func(e employee) bool { return e.Level == level }), func(e employee) int { return e.Salary })
	}
	assert.IsIncreasing(t, []float64{pay("Junior"), pay("Mid"), pay("Senior"), pay("Lead"), pay("Principal")})
}

func TestLogsCoverOneDayInOrder(t *testing.T) {
	rows := decode[logRecord](t, "logs")
	assert.InDelta(t, 5000, len(rows), 200)
	assert.True(t, slices.IsSortedFunc(rows, func(a, b logRecord) int { return strings.Compare(a.Timestamp, b.Timestamp) }))
	assert.Contains(t, rows[0].Timestamp, "2025-03-18T00:")
	assert.Contains(t, rows[len(rows)-1].Timestamp, "2025-03-18T23:")
}

func TestOutageLeadsBackToTheRelease(t *testing.T) {
	rows := decode[logRecord](t, "logs")
	withStatus := func(status int) []logRecord {
		return where(rows, func(r logRecord) bool { return r.Attributes != nil && r.Attributes.HTTP.Status == status })
	}
	timeouts := map[string]service{}
	for _, row := range withStatus(503) {
		timeouts[row.TraceID] = row.Resource.Attributes.Service
	}
	failedOrders := withStatus(502)
	assert.Greater(t, len(failedOrders), 4*len(withStatus(500)), "the outage stands out from everyday errors")
	for _, row := range failedOrders {
		assert.Equal(t, service{"payment", "2.4.0"}, timeouts[row.TraceID])
	}

	changes := where(rows, func(r logRecord) bool { return strings.Contains(r.Body, "db.pool_size") })
	require.Len(t, changes, 2)
	assert.Less(t, changes[0].Timestamp, failedOrders[0].Timestamp)
	assert.Greater(t, changes[1].Timestamp, failedOrders[len(failedOrders)-1].Timestamp)
}
