// Queries that would not end, or not fit. Native tests hide what these do to WebAssembly.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { engineWith, numbers, rows } from './api.mjs';

const count = (engine) => rows(engine, 'source=t | stats count()');
const hundred = `array(${Array.from({ length: 100 }, (_, i) => i)})`;

for (const [name, ppl] of Object.entries({
  'cross join': 'source=t | join left=a right=b on a.n < b.n t | stats count()',
  mvexpand: `source=t | eval a = ${hundred}, b = a, c = a, d = a | mvexpand a | mvexpand b | mvexpand c | mvexpand d | stats count()`,
})) {
  test(`a runaway ${name} can be stopped, and the table is intact`, async (t) => {
    const engine = await engineWith(t, { t: numbers(200_000) });
    await assert.rejects(engine.query(ppl, { signal: AbortSignal.timeout(300) }), { status: 499 });
    assert.deepEqual(await count(engine), [[200_000]]);
  });
}

test('what would not fit is refused, and the table is intact', async (t) => {
  const engine = await engineWith(t, { t: numbers(200_000) });
  for (const [ppl, message] of [
    ['makeresults count=2000000000', /5000/],
    ['source=t | cross join left=a right=b t | sort - a.n, b.n | dedup b.n', /memory/],
    [`source=t | eval s = concat(cast(n as string), '${'x'.repeat(60_000)}') | sort s | dedup n`, /memory|GB/],
    [`source=t | where ${'('.repeat(100)}true${')'.repeat(100)}`, /64/],
    [`source=t | eval m = n${' + 1'.repeat(600)}`, /500/],
    [`source=t${' | head 9'.repeat(600)}`, /500/],
  ]) {
    await assert.rejects(engine.query(ppl), { status: 400, message }, ppl.slice(0, 80));
    assert.deepEqual(await count(engine), [[200_000]]);
  }
});

test('queries just within the limits do not exhaust the stack', async (t) => {
  const engine = await engineWith(t, { t: numbers(300) });
  for (const [commands, want] of [
    [`eval n = n${' + 1'.repeat(490)}`, 491],
    [`eval n = ${'abs('.repeat(60)}n${')'.repeat(60)}`, 1],
    [Array(490).fill('eval n = n + 1').join(' | '), 491],
    [Array(490).fill('reverse').join(' | '), 1],
    [Array(490).fill('addcoltotals nothing').join(' | '), 1],
    [Array(490).fill('stats min(n) as n').join(' | '), 1],
  ]) {
    for (const optimize of [true, false]) {
      assert.deepEqual(
        await rows(engine, `source=t | ${commands} | head 1`, { optimize }),
        [[want]],
        commands.slice(0, 40),
      );
    }
  }
});
