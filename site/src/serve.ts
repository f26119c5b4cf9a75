// Serves the built site on loopback. Eleventy's own server would listen on every network interface.

import { join } from "node:path";
import { context } from "esbuild";
import { DIST, ROOT } from "./content/repository.ts";

export async function serve(port: number) {
  const server = await context({});
  const listening = await server.serve({ host: "127.0.0.1", port, servedir: join(ROOT, DIST) });
  return { url: `http://${listening.hosts[0]}:${listening.port}/`, close: server.dispose };
}
