package samples

import (
	"fmt"
	"strings"
	"time"
)

// request is one visit by a customer. The services that it passes through share its trace.
type request struct {
	customer
	start time.Time
	trace string
}

type endpoint struct {
	service, method, route string
	medianMS               float64
}

// reply is what an endpoint answered and logged. A zero durationMS means a typical one.
type reply struct {
	status, durationMS int
	body               string
}

var (
	pageView      = endpoint{"frontend", "GET", "/{page}", 35}
	productLookup = endpoint{"catalog", "GET", "/api/products/{id}", 22}
	productSearch = endpoint{"catalog", "GET", "/api/search", 85}
	addToCart     = endpoint{"cart", "POST", "/api/cart", 30}
	signIn        = endpoint{"auth", "POST", "/api/login", 120}
	placeOrder    = endpoint{"checkout", "POST", "/api/checkout", 60}
	chargeCard    = endpoint{"payment", "POST", "/api/charge", 240}

	pages       = strings.Fields("home home home deals deals help orders account")
	searchTerms = strings.Fields("kettle lamp backpack headphones notebook teapot umbrella blanket")
)

func (s *shop) newRequest(at time.Time, from customer) request {
	return request{from, at, fmt.Sprintf("%016x%016x", s.Uint64(), s.Uint64())}
}

// serve handles one request of the day's ordinary traffic.
func (s *shop) serve(at time.Time) {
	r := s.newRequest(at, pick(s.dice, s.customers))
	switch share := s.IntN(100); {
	case share < 30:
		s.answer(r, pageView, s.viewPage(r))
	case share < 54:
		s.answer(r, productLookup, s.lookUpProduct())
	case share < 69:
		s.answer(r, productSearch, s.search())
	case share < 83:
		s.answer(r, addToCart, s.addItem(r))
	case share < 93:
		s.answer(r, signIn, s.checkPassword(r, s.chance(0.93)))
	default:
		s.checkOut(r)
	}
}

// answer logs a reply at the moment it is sent, and returns how long it took.
func (s *shop) answer(r request, e endpoint, with reply) int {
	if with.durationMS == 0 {
		with.durationMS = 1 + int(s.skewed(e.medianMS, 0.45))
	}
	severity := "INFO"
	if with.status >= 500 {
		severity = "ERROR"
	} else if with.status >= 400 {
		severity = "WARN"
	}
	record := s.note(r.start.Add(time.Duration(with.durationMS)*time.Millisecond), e.service, severity, with.body)
	record.TraceID = r.trace
	record.Attributes = &requestAttributes{exchange{e.method, e.route, with.status, r.ip, with.durationMS}}
	return with.durationMS
}

// viewPage logs in Apache's common log format.
func (s *shop) viewPage(r request) reply {
	page, status, size := pick(s.dice, pages), 200, s.between(8000, 64000)
	if s.chance(0.03) {
		page, status, size = "spring-sale", 404, 512
	}
	return reply{status: status, body: fmt.Sprintf(`%s - - [%s] "GET /%s HTTP/1.1" %d %d`,
		r.ip, r.start.Format("02/Jan/2006:15:04:05 -0700"), page, status, size)}
}

func (s *shop) sku() string { return fmt.Sprintf("SKU-%d", s.between(1000, 1120)) }

func (s *shop) lookUpProduct() reply {
	if s.chance(0.04) {
		return reply{status: 404, body: "Product " + s.sku() + " not found"}
	}
	return reply{status: 200, body: fmt.Sprintf("Served product %s cache=%s",
		s.sku(), pick(s.dice, []string{"hit", "hit", "hit", "miss"}))}
}

func (s *shop) search() reply {
	term := pick(s.dice, searchTerms)
	if s.chance(0.015) {
		return reply{500, s.between(2000, 2050), fmt.Sprintf("Search for %q failed: shard %d did not answer", term, s.IntN(4))}
	}
	return reply{status: 200, body: fmt.Sprintf("Search for %q returned %d results", term, s.between(0, 60))}
}

func (s *shop) addItem(r request) reply {
	if s.chance(0.04) {
		return reply{status: 409, body: "Product " + s.sku() + " is out of stock"}
	}
	return reply{status: 201, body: fmt.Sprintf("Added %d x %s to the cart of %s", s.between(1, 3), s.sku(), r.email)}
}

func (s *shop) checkPassword(r request, correct bool) reply {
	if !correct {
		return reply{status: 401, body: fmt.Sprintf("Failed login for %s from %s: wrong password", r.email, r.ip)}
	}
	return reply{status: 200, body: fmt.Sprintf("User %s logged in from %s", r.email, r.ip)}
}

// checkOut logs twice in one trace: checkout waits for payment, and fails when it does.
func (s *shop) checkOut(r request) {
	order := fmt.Sprintf("ORD-%06d", s.between(100000, 999999))
	amount := s.skewed(48, 0.7)
	charge := reply{status: 200, body: fmt.Sprintf("Charged order=%s amount=%.2f currency=USD", order, amount)}
	outcome := reply{status: 201, body: fmt.Sprintf("Order %s placed by %s", order, r.email)}
	switch {
	case s.poolIsExhausted(r.start):
		charge = reply{503, s.between(5000, 5060),
			fmt.Sprintf("Timed out waiting for a database connection: order=%s pool_size=5 waiting=%d", order, s.between(12, 80))}
		outcome = reply{status: 502, body: fmt.Sprintf("Order %s failed: payment answered 503", order)}
	case s.chance(0.05):
		charge = reply{status: 402, body: fmt.Sprintf("Declined order=%s amount=%.2f reason=insufficient_funds", order, amount)}
		outcome = reply{status: 402, body: fmt.Sprintf("Order %s failed: payment answered 402", order)}
	}
	outcome.durationMS = s.answer(r, chargeCard, charge) + int(s.skewed(placeOrder.medianMS, 0.3))
	s.answer(r, placeOrder, outcome)
}
