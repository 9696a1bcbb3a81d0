package samples

import "strings"

var (
	femaleNames = strings.Fields(`Ada Amara Anika Beatriz Camille Chloe Dalia Elena Esther Farah Freya
		Greta Hana Imani Ingrid Isla June Keiko Lena Leila Lucia Maren Mei Mira Nadia Nora Olive Paloma
		Priya Rosa Ruth Sana Sofia Tessa Uma Vera Willa Ximena Yara Zoe`)
	maleNames = strings.Fields(`Aaron Amir Anders Arjun Bruno Caleb Dario Dmitri Elias Emeka Felix Finn
		Gideon Hugo Idris Ivan Jonas Jun Kenji Kofi Lars Leo Malik Mateo Milo Nikhil Omar Oscar Pablo
		Quentin Rafael Ravi Silas Soren Tariq Theo Tomas Viktor Wei Yusuf`)
	lastNames = strings.Fields(`Abara Alder Ashby Baptiste Bellamy Brandt Calloway Castell Chandra Corwin
		Dahl Delgado Dunmore Eastwick Ekwueme Fairley Ferro Galloway Greaves Haddad Halloran Hoshino Ibarra
		Iyer Jansen Kaplan Kessler Kovac Larkin Lindqvist Marlow Mbeki Montoya Nakata Novak Oakes Okafor
		Pellerin Prescott Quill Rahimi Redfern Rosales Sandoval Sato Selwyn Tamura Thorne Underhill Valente
		Varga Wexler Whitlock Xiang Yardley Yilmaz Zamora Zeller`)
)

type person struct{ first, last, gender string }

// people returns count persons, no two with the same full name.
func people(d dice, count int) []person {
	seen := map[person]bool{}
	var all []person
	for len(all) < count {
		next := person{pick(d, femaleNames), pick(d, lastNames), "F"}
		if d.chance(0.5) {
			next.first, next.gender = pick(d, maleNames), "M"
		}
		if !seen[next] {
			seen[next] = true
			all = append(all, next)
		}
	}
	return all
}

func (p person) email(domain string) string {
	return strings.ToLower(p.first + "." + p.last + "@" + domain)
}
