// Both engines behind one face. This runs in the browser.
import type { CreateEngine, Format } from '../src/client/types.ts';

export interface Contender {
  load(name: string, file: Blob | Uint8Array, format?: Format): Promise<void>;
  rows(query: string, options?: { kernels?: boolean }): Promise<unknown[][]>;
  close(): Promise<void>;
}

export const createOurEngine: CreateEngine = async () => {
  const address = '/dist/ppl.js';
  return (await import(address)).createEngine();
};

export async function startOurs(): Promise<Contender> {
  const engine = await createOurEngine();
  return {
    load: async (name, file, format = 'csv') => void (await engine.load(name, file, { format })),
    rows: async (ppl, options) => (await engine.query(ppl, options)).datarows,
    close: () => engine.close(),
  };
}

/** The little that is read of an Arrow table. DuckDB is installed for the benchmark alone, so its types are not at hand. */
interface ArrowTable {
  numRows: number;
  numCols: number;
  getChildAt(column: number): { get(row: number): unknown };
}

export async function startDuckDB(): Promise<Contender> {
  const address = '/duckdb/duckdb.js';
  const duckdb = await import(address);
  const database = new duckdb.AsyncDuckDB(new duckdb.VoidLogger(), new Worker('/duckdb/worker.js'));
  await database.instantiate(`${location.origin}/duckdb/duckdb-eh.wasm`);
  const connection = await database.connect();
  await connection.query('SET autoinstall_known_extensions = false; SET autoload_known_extensions = false');
  return {
    async load(name, file) {
      // DuckDB takes the buffer away, so it gets a copy.
      const bytes = file instanceof Blob ? new Uint8Array(await file.arrayBuffer()) : file.slice();
      await database.registerFileBuffer(`${name}.csv`, bytes);
      await connection.query(`CREATE OR REPLACE TABLE ${name} AS FROM read_csv('${name}.csv')`);
      await database.dropFile(`${name}.csv`);
    },
    async rows(sql) {
      const table: ArrowTable = await connection.query(sql);
      const columns = Array.from({ length: table.numCols }, (_, i) => table.getChildAt(i));
      return Array.from({ length: table.numRows }, (_, row) => columns.map((column) => column.get(row)));
    },
    close: () => database.terminate(),
  };
}
