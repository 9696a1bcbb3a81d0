export interface Query {
  name: string;
  ppl: string;
  /** The quickest SQL that we found for the same rows in the same order. */
  sql: string;
  readsMessage?: boolean;
}

const columns =
  'id, strftime("@timestamp", \'%Y-%m-%d %H:%M:%S\'), customer, quantity, priority, price, region, session';
const allButMessage = 'fields id, @timestamp, customer, quantity, priority, price, region, session';

export const workload: Query[] = [
  {
    name: 'filter, count',
    ppl: 'source=events | where price > 500 | stats count()',
    sql: 'SELECT count(*) FROM events WHERE price > 500',
  },
  {
    name: 'three-term filter, sum, avg',
    ppl: "source=events | where quantity > 10 and price * quantity < 20000 and region != 'region-17' | stats sum(quantity), avg(price)",
    sql: "SELECT sum(quantity)::BIGINT, avg(price) FROM events WHERE quantity > 10 AND price * quantity < 20000 AND region != 'region-17'",
  },
  {
    name: 'addcoltotals, reverse, head 1',
    ppl: 'source=events | addcoltotals | reverse | head 1 | fields id, customer, quantity, priority, price, region',
    sql: 'SELECT sum(id)::BIGINT, sum(customer)::BIGINT, sum(quantity)::BIGINT, sum(priority)::BIGINT, sum(price), NULL::VARCHAR FROM events',
  },
  {
    name: 'sort, reverse, head 10',
    ppl: `source=events | sort price | reverse | head 10 | ${allButMessage}`,
    sql: `SELECT ${columns} FROM (FROM events ORDER BY price DESC NULLS LAST, id DESC LIMIT 10)`,
  },
  {
    name: 'two-key sort, deep offset',
    ppl: 'source=events | sort region, - price | head 100 from 500000 | fields region, price',
    sql: 'SELECT region, price FROM events ORDER BY region, price DESC NULLS LAST LIMIT 100 OFFSET 500000',
  },
  {
    name: 'stats by 50 strings',
    ppl: 'source=events | stats count(), avg(price) by region',
    sql: 'SELECT count(*), avg(price), region FROM events GROUP BY region ORDER BY region',
  },
  {
    name: 'stats by 100,000 strings, top 10',
    ppl: 'source=events | stats sum(quantity) as total by session | sort - total | head 10',
    sql: 'SELECT sum(quantity)::BIGINT AS total, session FROM events GROUP BY session ORDER BY total DESC, session LIMIT 10',
  },
  {
    name: 'dc by two keys',
    ppl: 'source=events | stats dc(customer) by region, priority',
    sql: 'SELECT count(DISTINCT customer), region, priority FROM events GROUP BY region, priority ORDER BY region, priority',
  },
  {
    name: 'timechart span=1h',
    ppl: 'source=events | timechart span=1h avg(price)',
    sql: `SELECT strftime(hour, '%Y-%m-%d %H:%M:%S'), mean FROM
      (SELECT date_trunc('hour', "@timestamp") AS hour, avg(price) AS mean FROM events GROUP BY hour) ORDER BY hour`,
  },
  {
    name: 'like on the message',
    ppl: "source=events | where like(message, '%timeout%') | stats count()",
    sql: "SELECT count(*) FROM events WHERE message LIKE '%timeout%'",
    readsMessage: true,
  },
  {
    name: 'rex, stats',
    ppl: "source=events | rex field=message '/api/(?<resource>[a-z]+)/' | stats count() by resource",
    sql: "SELECT count(*), regexp_extract(message, '/api/([a-z]+)/', 1) AS resource FROM events GROUP BY resource ORDER BY resource",
    readsMessage: true,
  },
  {
    name: 'dedup',
    ppl: 'source=events | dedup session | stats count(), sum(quantity)',
    sql: 'SELECT count(*), sum(quantity)::BIGINT FROM (SELECT arg_min(quantity, id) AS quantity FROM events GROUP BY session)',
  },
  {
    name: 'running sum by key',
    ppl: 'source=events | streamstats sum(quantity) as running by region | stats max(running), avg(running)',
    sql: `SELECT max(running)::BIGINT, avg(running) FROM
      (SELECT sum(quantity) OVER (PARTITION BY region ORDER BY id ROWS UNBOUNDED PRECEDING) AS running FROM events)`,
  },
  {
    name: 'join 10,000 rows, stats',
    ppl: 'source=events | join left=e right=c on e.customer = c.customer_id customers | stats sum(quantity) by plan',
    sql: 'SELECT sum(quantity)::BIGINT, plan FROM events JOIN customers ON customer = customer_id GROUP BY plan ORDER BY plan',
  },
];

/** Each would run for many seconds at least. */
export const runaways = {
  'cross join': 'source=events | join left=a right=b on a.price < b.price events | stats count()',
  mvexpand: `source=events | eval a = split(message, ''), b = a, c = a | mvexpand a | mvexpand b | mvexpand c | stats count()`,
  regex: "source=events | regex message='(.*)(.*)(\\d)\\3{5}!?$' | stats count()",
};
