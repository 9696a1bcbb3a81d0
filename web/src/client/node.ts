/** Node's `process`, or undefined in a browser. Its modules come from `getBuiltinModule`, which no bundler follows. */
export const node = typeof globalThis.process?.getBuiltinModule === 'function' ? globalThis.process : undefined;
