// Who may talk to the server. Any web page can make a browser send requests to loopback.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { isIP, isIPv6 } from 'node:net';
import { UsageError } from '../arguments.ts';
import { Refusal } from './http.ts';

export const bracketed = (host: string) => (isIPv6(host) ? `[${host}]` : host);
export const isLoopback = (host: string) => /^(localhost|127(\.\d+){3}|::1)$/.test(host);

const hostnameOf = (host: string) => host.toLowerCase().replace(/:\d+$/, '');

function originOf(given: string): string {
  if (given === '*') return given;
  if (/^https?:\/\//i.test(given) && URL.canParse(given)) return new URL(given).origin;
  throw new UsageError(`--allow-origin takes an origin such as http://localhost:4000, not "${given}"`);
}

export class Gate {
  readonly #hostnames: Set<string>;
  readonly #origins: Set<string>;
  readonly #onNetwork: boolean;

  constructor(address: string, hosts: string[], origins: string[]) {
    this.#hostnames = new Set(['localhost', '127.0.0.1', '::1', address, ...hosts].map(bracketed).map(hostnameOf));
    this.#origins = new Set(origins.map(originOf));
    this.#onNetwork = !isLoopback(address);
  }

  /** Throws unless the request may go on, and then gives the response its CORS headers. */
  admit({ headers: { host = '', origin } }: IncomingMessage, response: ServerResponse): void {
    if (!this.#knows(hostnameOf(host))) {
      throw new Refusal(403, `the host "${host}" is not this server's; allow it with --allow-host`);
    }
    response.setHeader('Vary', 'Origin');
    if (origin === undefined || origin.replace(/^https?:\/\//, '') === host) return;
    if (!this.#origins.has(origin) && !this.#origins.has('*')) {
      throw new Refusal(403, `the origin "${origin}" is not allowed; allow it with --allow-origin`);
    }
    response.setHeader('Access-Control-Allow-Origin', origin);
    response.setHeader('Access-Control-Allow-Headers', 'Authorization, Content-Type');
  }

  // A stranger can point a name of theirs at this machine, but cannot do so with a bare address.
  #knows(hostname: string): boolean {
    return this.#hostnames.has(hostname) || (this.#onNetwork && isIP(hostname.replace(/^\[|\]$/g, '')) !== 0);
  }
}
