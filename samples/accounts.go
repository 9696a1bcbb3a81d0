package samples

import (
	"fmt"
	"strings"
)

type account struct {
	Number    int     `json:"account_number"`
	FirstName string  `json:"firstname"`
	LastName  string  `json:"lastname"`
	Age       int     `json:"age"`
	Gender    string  `json:"gender"`
	Balance   *int    `json:"balance"`
	Address   string  `json:"address"`
	City      string  `json:"city"`
	State     string  `json:"state"`
	Employer  *string `json:"employer"`
	Email     *string `json:"email"`
}

type city struct {
	name, state string
	weight      int
	wealth      float64 // scales the typical balance
}

var (
	cities = []city{
		{"Los Angeles", "CA", 9, 1.2}, {"San Jose", "CA", 5, 1.6}, {"Fresno", "CA", 2, 0.8},
		{"New York", "NY", 11, 1.4}, {"Buffalo", "NY", 2, 0.8}, {"Houston", "TX", 6, 1},
		{"Austin", "TX", 5, 1.2}, {"Chicago", "IL", 7, 1.1}, {"Seattle", "WA", 5, 1.4},
		{"Spokane", "WA", 2, 0.8}, {"Miami", "FL", 4, 1}, {"Tampa", "FL", 3, 0.9},
		{"Boston", "MA", 4, 1.3}, {"Denver", "CO", 4, 1.1}, {"Atlanta", "GA", 4, 1},
		{"Phoenix", "AZ", 4, 0.9}, {"Portland", "OR", 3, 1}, {"Columbus", "OH", 3, 0.8},
	}
	streets = strings.Fields(`Alder Beacon Birch Canal Cedar Foundry Garden Harbor Hillcrest Juniper
		Lantern Maple Meadow Mill Orchard Quarry River Summit Union Willow`)
	streetKinds = strings.Fields(`Street Street Avenue Avenue Road Lane Court Place`)
	employers   = strings.Fields(`Arbormill Brightfen Cobaltine Driftwell Emberlane Fernhollow Glasswick
		Harrowgate Ironleaf Juniperine Kestrelworks Lumenbrook Mossvale Northquill Oakenport Pinegrade`)
)

// accounts makes bank customers whose balances grow with age and with their city's wealth.
func accounts(d dice) []account {
	var rows []account
	for i, owner := range people(d, 1000) {
		home := pickWeighted(d, cities, func(c city) int { return c.weight })
		age := int(clamp(18+d.skewed(22, 0.5)-5, 18, 84))
		typicalBalance := home.wealth * float64(2000+600*(age-18))
		employer := orNull(d, chanceOfNoEmployer(age), pick(d, employers))
		domain := "example.com"
		if employer != nil {
			domain = strings.ToLower(*employer) + "." + domain
		}
		rows = append(rows, account{
			Number:    i + 1,
			FirstName: owner.first,
			LastName:  owner.last,
			Age:       age,
			Gender:    owner.gender,
			Balance:   orNull(d, 0.008, int(d.skewed(typicalBalance, 0.5))),
			Address:   fmt.Sprintf("%d %s %s", d.between(1, 999), pick(d, streets), pick(d, streetKinds)),
			City:      home.name,
			State:     home.state,
			Employer:  employer,
			Email:     orNull(d, 0.02, owner.email(domain)),
		})
	}
	return rows
}

func chanceOfNoEmployer(age int) float64 {
	if age >= 67 {
		return 0.8
	}
	return 0.03
}
