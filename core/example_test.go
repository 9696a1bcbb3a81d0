package core_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"ppl-playground/core"
)

func Example() {
	ctx, engine := context.Background(), core.New()
	file := strings.NewReader("route,ms\n/cart,120\n/pay,340\n/cart,80\n")
	if _, err := engine.Load(ctx, "requests", file, core.LoadOptions{Format: "csv"}); err != nil {
		log.Fatal(err)
	}
	result, err := engine.Query(ctx, "source=requests | stats sum(ms) as ms by route | addcoltotals labelfield=route", core.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, row := range result.Rows() {
		fmt.Println(row...)
	}
	// Output:
	// 200 /cart
	// 340 /pay
	// 540 Total
}
