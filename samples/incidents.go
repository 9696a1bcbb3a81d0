package samples

import "time"

// The day's outage: a release of the payment service shrinks its database pool, so charges
// time out and checkouts fail until it is rolled back.
const badRelease = "2.4.0"

var (
	deployed   = clock(14, 2)
	saturated  = clock(14, 6)
	rolledBack = clock(14, 47)
)

func badReleaseIsLive(at time.Time) bool { return !at.Before(deployed) && at.Before(rolledBack) }

// poolIsExhausted spares the last seconds, so that every timeout is logged by the bad release.
func (s *shop) poolIsExhausted(at time.Time) bool {
	return at.After(saturated) && badReleaseIsLive(at.Add(6*time.Second)) && s.chance(0.85)
}

func (s *shop) deployBadRelease() {
	goodRelease := serviceVersions["payment"]
	s.note(deployed, "payment", "INFO", "Deployed version "+badRelease+", replacing "+goodRelease)
	s.note(deployed.Add(time.Second), "payment", "INFO", "Configuration changed: key=db.pool_size old=50 new=5")
	s.note(saturated.Add(-time.Minute), "payment", "WARN", "Database pool is nearly full: pool_size=5 in_use=5")
	s.note(clock(14, 31), "payment", "FATAL", "Health check failed 3 times, restarting")
	s.note(rolledBack, "payment", "INFO", "Rolled back to version "+goodRelease+", replacing "+badRelease)
	s.note(rolledBack.Add(time.Second), "payment", "INFO", "Configuration changed: key=db.pool_size old=5 new=50")
	for range 70 { // customers try again
		s.checkOut(s.newRequest(s.during(saturated, rolledBack), pick(s.dice, s.customers)))
	}
}

// guessPasswords is a burst of warnings from one address at night, unrelated to the outage.
func (s *shop) guessPasswords() {
	for range 45 {
		intruder := customer{pick(s.dice, s.customers).email, "203.0.113.77"}
		r := s.newRequest(s.during(clock(3, 10), clock(3, 16)), intruder)
		s.answer(r, signIn, s.checkPassword(r, false))
	}
}
