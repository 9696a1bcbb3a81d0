// The worker: passes the client's messages to Go, and gives Go the imports that wasm/host.go declares.
import { reasonOf } from '../errors.ts';
import { kernelImports } from '../kernel-host.ts';
import type { ToWorker } from '../protocol.ts';
import { type Program, startGo } from './go.ts';
import { afterMessages, listen, send } from './port.ts';

/** The data of a request: what is left of the chunk being read, and the chunk after it. */
interface Inbox {
  current: Uint8Array;
  next?: Uint8Array;
}

const noDataYet = -1;
const inboxes = new Map<number, Inbox>();
let program: Program | undefined;

// After a trap or a stack overflow, Go's state is beyond repair.
function die(cause: unknown): void {
  program = undefined;
  send({ type: 'died', reason: reasonOf(cause) });
}

function enterGo(enter: (program: Program) => void): void {
  try {
    if (program) enter(program);
  } catch (error) {
    die(error);
  }
}

function hostImports(memory: () => WebAssembly.Memory): WebAssembly.ModuleImports {
  // Addresses past 2 GB arrive as negative numbers.
  const view = (address: number, length: number) => new Uint8Array(memory().buffer, address >>> 0, length >>> 0);
  return {
    reply(id: number, ok: number, address: number, length: number) {
      inboxes.delete(id);
      const json = view(address, length).slice().buffer;
      send({ type: 'reply', id, ok: ok !== 0, json }, [json]);
    },
    pause(id: number) {
      send({ type: 'alive' });
      afterMessages(() => enterGo((program) => program.wake(id)));
    },
    read: (id: number, address: number, length: number) => read(id, view(address, length)),
  };
}

function read(id: number, into: Uint8Array): number {
  const inbox = inboxes.get(id);
  if (!inbox) return noDataYet;
  if (inbox.current.length === 0) {
    if (!inbox.next) return noDataYet;
    if (inbox.next.length === 0) return 0;
    inbox.current = inbox.next;
    inbox.next = undefined;
    send({ type: 'more', id });
  }
  const part = inbox.current.subarray(0, into.length);
  into.set(part);
  inbox.current = inbox.current.subarray(part.length);
  return part.length;
}

async function start(id: number, module: WebAssembly.Module): Promise<void> {
  program = await startGo(module, (memory) => ({ host: hostImports(memory), kernel: kernelImports(memory) }), die);
  send({ type: 'reply', id, ok: true, json: new ArrayBuffer(0) });
}

function receive(message: ToWorker): void {
  const { id } = message;
  switch (message.type) {
    case 'start':
      start(id, message.module).catch(die);
      break;
    case 'request': {
      const { catalog, method, params } = message.request;
      inboxes.set(id, { current: new Uint8Array() });
      enterGo((program) => program.serve(id, catalog, method, params));
      break;
    }
    case 'chunk': {
      const inbox = inboxes.get(id);
      if (inbox) inbox.next = new Uint8Array(message.bytes);
      enterGo((program) => program.wake(id));
      break;
    }
    case 'cancel':
      enterGo((program) => program.cancel(id));
      break;
  }
}

listen(receive);
