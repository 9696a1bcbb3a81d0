// OpenSearch's PPL endpoints, with its shapes of request, response and error.
import type { Column, Engine, EngineError, PlanNode, Result, Value } from '../../client/types.ts';
import { jsonOf } from '../../formats/values.ts';
import { cellText, namesOf, spelled } from '../cells.ts';
import { json, jsonText, plainText, Refusal } from './http.ts';

interface Call {
  body: Record<string, unknown>;
  parameters: URLSearchParams;
  signal: AbortSignal;
}

const explainCommand = /^\s*explain\s/i;

function queryIn({ body: { query } }: Call): string {
  if (typeof query !== 'string') throw new Refusal(400, 'the body needs a "query" that is a string');
  return query;
}

/** A parameter's value. The first choice is the default. */
function chosen({ parameters }: Call, name: string, choices: [string, ...string[]]): string {
  const choice = parameters.get(name)?.toLowerCase() || choices[0];
  if (!choices.includes(choice)) throw new Refusal(400, `${name} must be one of ${choices.join(', ')}`);
  return choice;
}

async function run(engine: Engine, ppl: string, { signal }: Call): Promise<Result> {
  return engine.query(ppl, { signal }).catch((error: EngineError) => {
    const index = error.status === 404 && error.span && ppl.slice(...error.span).replaceAll('`', '');
    throw Object.assign(error, { index });
  });
}

function jdbc(result: Result, extras: object): Blob {
  const cell = (value: Value, column?: Column) => (typeof value === 'number' ? cellText(value, column) : jsonOf(value));
  const rows = spelled(result, cell).map((row) => `[${row}]`);
  const schema = JSON.stringify(result.schema.map(({ name, type }) => ({ name, type })));
  const rest = JSON.stringify({ total: result.total, size: result.size, ...extras });
  return jsonText(`{"schema":${schema},"datarows":[${rows}],${rest.slice(1)}`);
}

/** `sanitize` keeps a spreadsheet from reading text as a formula. */
function flat(result: Result, separator: string, sanitize: boolean): Blob {
  function cell(value: Value, column?: Column): string {
    let text = value === null ? '' : cellText(value, column);
    if (sanitize && typeof value === 'string' && /^\s*[=+\-@]/.test(text)) text = `'${text}`;
    return text.includes(separator) || /["\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  }
  const rows = [namesOf(result).map((name) => cell(name)), ...spelled(result, cell)];
  return plainText(rows.map((row) => row.join(separator)).join('\n'));
}

interface ProfileNode {
  node: string;
  /** With the time of its inputs. */
  time_ms: number;
  rows: number;
  children: ProfileNode[];
}

function profileOf({ op, ms = 0, rowsOut = 0, children: inputs }: PlanNode): ProfileNode {
  const children = inputs.map(profileOf);
  return { node: op, time_ms: children.reduce((sum, child) => sum + child.time_ms, ms), rows: rowsOut, children };
}

async function profile(engine: Engine, ppl: string, { signal }: Call) {
  const start = performance.now();
  const { physical } = await engine.explain(ppl, { analyze: true, signal });
  return { summary: { total_time_ms: performance.now() - start }, plan: profileOf(physical) };
}

async function query(engine: Engine, call: Call): Promise<Blob> {
  const ppl = queryIn(call);
  if (explainCommand.test(ppl)) return explain(engine, call);
  if (call.body.highlight) throw new Refusal(400, 'highlight is not supported');
  const format = chosen(call, 'format', ['jdbc', 'csv', 'raw']);
  const result = await run(engine, ppl, call);
  if (format === 'csv') return flat(result, ',', chosen(call, 'sanitize', ['true', 'false']) === 'true');
  if (format === 'raw') return flat(result, '|', false);
  return jdbc(result, call.body.profile || call.body.analyze ? { profile: await profile(engine, ppl, call) } : {});
}

async function explain(engine: Engine, call: Call): Promise<Blob> {
  const ppl = queryIn(call);
  const mode = chosen(call, 'mode', ['standard', 'simple', 'extended', 'cost']);
  const format = chosen(call, 'format', ['json', 'jdbc', 'yaml']);
  const { datarows } = await run(engine, explainCommand.test(ppl) ? ppl : `explain ${mode} ${ppl}`, call);
  const plans: Record<string, string> = {};
  for (const [plan, operator] of datarows) plans[`${plan}`] = `${plans[`${plan}`] ?? ''}${operator}\n`;
  // Clients look for the plans under the name of OpenSearch's planner.
  if (format !== 'yaml') return json({ calcite: plans });
  const blocks = Object.entries(plans).map(([name, text]) => `  ${name}: |\n${text.replace(/^(?=.)/gm, '    ')}`);
  return new Blob(['calcite:\n', ...blocks], { type: 'application/yaml; charset=utf-8' });
}

export const endpoints = new Map([
  ['/_plugins/_ppl', query],
  ['/_plugins/_ppl/_explain', explain],
]);

export function errorBody(error: Partial<EngineError> & { index?: string }, status: number): Blob {
  const { message, hint, type = 'InternalError', index } = error;
  if (!index)
    return json({ error: { reason: message, details: hint ? `${message}; ${hint}` : message, type }, status });
  const reason = `no such index [${index}]`;
  const context = { index_name: index };
  return json({ error: { context, reason, details: reason, code: 'INDEX_NOT_FOUND', type }, status });
}
