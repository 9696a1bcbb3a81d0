import { node } from './node.ts';
import type { FromWorker, ToWorker } from './protocol.ts';

/** worker/main.ts and Go's wasm_exec.js as one classic script, from the build. */
declare const WORKER_SCRIPT: string;
// The build writes the text out wherever its name stands.
const script = WORKER_SCRIPT;

/** A worker of the browser's kind or of Node's. Its death arrives as a message, where the platform tells of it. */
export interface Thread {
  send(message: ToWorker, transfer?: ArrayBuffer[]): void;
  terminate(): void;
}

type Receiver = (message: FromWorker) => void;

export function spawn(receive: Receiver): Thread {
  return node ? spawnInNode(node, receive) : spawnInBrowser(receive);
}

let scriptURL: string | undefined;

// A classic script from a Blob is the only form that starts both across origins and from file://.
function spawnInBrowser(receive: Receiver): Thread {
  scriptURL ??= URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  const worker = new Worker(scriptURL, { name: 'ppl' });
  worker.onmessage = (event) => receive(event.data);
  worker.onerror = (event) => {
    event.preventDefault();
    receive({
      type: 'died',
      reason: event.message || 'its worker was blocked; the page must allow "worker-src blob:"',
    });
  };
  return {
    send: (message, transfer = []) => worker.postMessage(message, transfer),
    terminate: () => worker.terminate(),
  };
}

function spawnInNode(node: NodeJS.Process, receive: Receiver): Thread {
  const { Worker } = node.getBuiltinModule('node:worker_threads');
  const worker = new Worker(script, { eval: true, execArgv: [], env: {} });
  worker.on('message', receive);
  worker.on('error', (error) => receive({ type: 'died', reason: error.message }));
  worker.on('exit', () => receive({ type: 'died', reason: 'its worker was terminated' }));
  // An idle engine lets Node exit. During a call, the connection's timer keeps it running.
  worker.unref();
  return {
    send: (message, transfer) => worker.postMessage(message, transfer),
    terminate: () => void worker.terminate(),
  };
}
