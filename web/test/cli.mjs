// Runs the `ppl` command as a user does.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const cli = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
export const people = 'name,age\nAda,36\nGrace,45\n';

/** A folder with these files, given as contents by name. It lasts as long as the test `t`. */
export async function folder(t, files = {}) {
  const root = await mkdtemp(path.join(tmpdir(), 'ppl-'));
  t.after(() => rm(root, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    await mkdir(path.dirname(path.join(root, name)), { recursive: true });
    await writeFile(path.join(root, name), content);
  }
  return root;
}

export async function execute(program, args, { input = '', ...options } = {}) {
  const child = spawn(program, args, options);
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { stdout, stderr, status };
}

export const ppl = (args, options) => execute(process.execPath, [cli, ...args], options);

/** Starts a server that lasts as long as `t`, and resolves to the first loopback address that it prints. */
export function started(t, program, args, options) {
  // In a process group of its own, so that what npx starts ends too.
  const child = spawn(program, args, { ...options, detached: true });
  t.after(() => child.exitCode === null && process.kill(-child.pid));
  return new Promise((resolve, reject) => {
    let output = '';
    const read = (chunk) => {
      output += chunk;
      const [url] = /http:\/\/127\.0\.0\.1:\d+(?=\/)/.exec(output) ?? [];
      if (url) resolve(url);
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    child.on('close', () => reject(new Error(output)));
  });
}

export const served = (t, args, options) => started(t, process.execPath, [cli, 'serve', '-p', '0', ...args], options);

/** A stand-in for a cluster, which gives `reply` to any origin and keeps the requests that it got. */
export async function mockCluster(t, reply) {
  const mock = { requests: [], reply };
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    mock.requests.push({ method, url, headers, body: await text(request) });
    const cors = { 'Access-Control-Allow-Origin': '*', 'Access-Control-Allow-Headers': 'Authorization, Content-Type' };
    if (method === 'OPTIONS') response.writeHead(200, cors).end();
    else response.writeHead(mock.reply.status ?? 200, { ...cors, ...mock.reply.headers }).end(mock.reply.body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  return Object.assign(mock, { url: `http://127.0.0.1:${server.address().port}` });
}
