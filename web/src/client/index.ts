import { requireString, toFileBytes, toJSON, toRFC3339 } from './arguments.ts';
import { Catalog } from './catalog.ts';
import { locate, locateBeside } from './compile.ts';
import { Exporter } from './exporter.ts';
import { prepare } from './prepare.ts';
import { Supervisor } from './supervisor.ts';
import type { CreateEngine, QueryOptions } from './types.ts';

export type * from './types.ts';

export const createEngine: CreateEngine = async ({ wasm, onProgress } = {}) => {
  const supervisor = Supervisor.for(locate(wasm));
  const catalog = new Catalog(supervisor);
  await supervisor.join(catalog, onProgress);
  const exporter = new Exporter(catalog, wasm);

  async function run<T>(method: string, ppl: string, given?: QueryOptions): Promise<T> {
    const { signal, now, ...options } = given ?? {};
    requireString(ppl, 'the query');
    return catalog.read(method, toJSON({ ppl, options: { ...options, now: toRFC3339(now) } }), signal);
  }

  return {
    async load(name, data, given) {
      const { signal, onProgress, ...options } = given ?? {};
      requireString(name, "a table's name");
      const bytes = toFileBytes(data);
      options.fileName ??= (data as Partial<File>).name;
      // A string has been decoded already, and reaches Go as UTF-8.
      if (typeof data === 'string') options.encoding = undefined;
      // A copy, since the caller may change its own before the call's turn comes.
      const settled = JSON.parse(toJSON(options));
      const script = locateBeside(wasm, 'ppl-decoders.js');
      return catalog.load((signal) => prepare(name, bytes, settled, { script, signal }), { signal, onProgress });
    },
    query: (ppl, options) => run('query', ppl, options),
    queryArrow: (ppl, options) => run('arrow', ppl, options),
    explain: (ppl, options) => run('explain', ppl, options),
    trace: (ppl, options) => run('trace', ppl, options),
    export: (ppl, options) => exporter.export(ppl, options),
    async assist(ppl, cursor) {
      requireString(ppl, 'the query');
      return catalog.read('assist', toJSON({ ppl, cursor: cursor ?? ppl.length }));
    },
    format: (ppl) => run('format', ppl),
    tables: () => catalog.tables(),
    async mapping(name) {
      requireString(name, "a table's name");
      return catalog.read('mapping', toJSON({ name }));
    },
    async drop(name) {
      requireString(name, "a table's name");
      return catalog.drop(name);
    },
    async close() {
      catalog.close();
      exporter.close();
    },
  };
};
