package samples

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"
)

const topSalary = 20000

type employee struct {
	ID         int          `json:"employee_id"`
	Name       string       `json:"name"`
	Email      string       `json:"email"`
	Department string       `json:"department"`
	Level      string       `json:"level"`
	Age        int          `json:"age"`
	Salary     int          `json:"salary"`
	HireDate   string       `json:"hire_date"`
	Remote     bool         `json:"remote"`
	Score      *json.Number `json:"performance_score"`
	Skills     []string     `json:"skills"`
}

type department struct {
	name        string
	weight      int
	pay, remote float64
	skills      []string
}

type level struct {
	name                string
	weight, age, salary int
}

var (
	departments = []department{
		{"Engineering", 36, 1.2, 0.55, strings.Fields("go python typescript rust kubernetes sql linux")},
		{"Data", 12, 1.15, 0.5, strings.Fields("python sql statistics spark opensearch")},
		{"Design", 8, 1, 0.45, strings.Fields("prototyping research typography accessibility writing")},
		{"Sales", 16, 0.95, 0.25, strings.Fields("negotiation forecasting presenting spanish writing")},
		{"Marketing", 9, 0.9, 0.3, strings.Fields("writing seo analytics presenting research")},
		{"Support", 13, 0.7, 0.6, strings.Fields("troubleshooting writing linux sql spanish")},
		{"Finance", 6, 1, 0.1, strings.Fields("accounting forecasting sql auditing")},
	}
	levels = []level{
		{"Junior", 24, 25, 4800}, {"Mid", 35, 31, 7000}, {"Senior", 27, 38, 9600},
		{"Lead", 10, 43, 12200}, {"Principal", 4, 49, 14800},
	}
	companyFounded = time.Date(2014, time.January, 6, 0, 0, 0, 0, time.UTC)
)

// employees makes a company's staff in order of hiring. Monthly salary follows level,
// department and performance, in steps of 100 so that there are ties.
func employees(d dice) []employee {
	var rows []employee
	for _, who := range people(d, 200) {
		rows = append(rows, hire(d, who))
	}
	slices.SortStableFunc(rows, func(a, b employee) int { return strings.Compare(a.HireDate, b.HireDate) })
	best := 0
	for i := range rows {
		rows[i].ID = 1001 + i
		if rows[i].Salary > rows[best].Salary {
			best = i
		}
	}
	rows[best].Salary = topSalary
	return rows
}

func hire(d dice, who person) employee {
	team := pickWeighted(d, departments, func(t department) int { return t.weight })
	rank := pickWeighted(d, levels, func(l level) int { return l.weight })
	age := int(clamp(d.normal(float64(rank.age), float64(rank.age)/9), 21, 64))
	score := clamp(d.normal(3.6, 0.6), 1, 5)
	salary := d.skewed(float64(rank.salary)*team.pay*(0.85+score/24), 0.06)

	const companyWeeks = 580
	weeksEmployed := d.IntN(min(companyWeeks, (age-20)*40))
	row := employee{
		Name:       who.first + " " + who.last,
		Email:      who.email("example.com"),
		Department: team.name,
		Level:      rank.name,
		Age:        age,
		Salary:     min(roundTo(salary, 100), topSalary-500),
		HireDate:   companyFounded.AddDate(0, 0, 7*(companyWeeks-weeksEmployed)).Format(time.RFC3339),
		Remote:     d.chance(team.remote),
	}
	if weeksEmployed >= 13 { // the first review comes after a quarter
		// Always with a decimal point, so that 4.0 is not read as an integer.
		reviewed := json.Number(strconv.FormatFloat(score, 'f', 1, 64))
		row.Score = &reviewed
	}
	for _, skill := range d.Perm(len(team.skills))[:d.between(1, 4)] {
		row.Skills = append(row.Skills, team.skills[skill])
	}
	return row
}
