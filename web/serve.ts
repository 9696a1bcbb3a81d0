// Serves web/dist on loopback. Run by `./build.sh serve`, from the repository's root.
import { context } from 'esbuild';

const server = await context({});
const { port } = await server.serve({
  servedir: 'web/dist',
  host: '127.0.0.1',
  port: Number(process.env.PORT ?? 8080),
});
console.log(`PPL Playground is at http://127.0.0.1:${port}/`);
