// Serves the console's pages, the files that they load, and the settings that they need.

import { extname } from "node:path";
import { gzipSync } from "node:zlib";
import * as z from "zod";
import { TERMINAL } from "../../../../src/core/sender.ts";
import type { App } from "../../base/app.ts";
import { type Api, Refusal } from "../../http/routes.ts";
import { browserFiles, CONTENT_TYPES } from "./files.ts";
import { consolePage, docsPage, manifest } from "./page.ts";
import type { ConsoleSettings } from "./shapes.ts";

const HTML = "text/html; charset=utf-8";
const OPEN = { config: { open: true }, schema: { hide: true } };
const fileParams = z.object({ version: z.string(), "*": z.string() });

export function serveConsole(api: Api, { options, zones, limits }: App): void {
  const files = browserFiles(options.definitions.flatMap(({ views }) => views ?? []));

  api.get("/", OPEN, (_, reply) => reply.type(HTML).send(consolePage(files.fresh())));
  api.get("/docs", OPEN, (_, reply) => reply.type(HTML).send(docsPage(files.fresh())));
  api.get("/console/manifest.webmanifest", OPEN, (_, reply) =>
    reply.type("application/manifest+json").send(manifest()),
  );

  api.get(
    "/console/files/:version/*",
    {
      config: OPEN.config,
      schema: { hide: true, params: fileParams },
      // This runs after the API's own hook, which forbids keeping any response.
      async onSend({ params }, reply) {
        if (reply.statusCode === 200 && params.version === files.latest().version)
          reply.header("cache-control", "max-age=31536000, immutable");
      },
    },
    ({ params: { "*": path }, headers }, reply) => {
      // The path is only a key, and never reaches the disk.
      const body = files.latest().bodies.get(path);
      if (!body) throw new Refusal(404, "The console has no such file.");
      reply.type(CONTENT_TYPES[extname(path)] ?? "").header("vary", "accept-encoding");
      if (!headers["accept-encoding"]?.includes("gzip")) return reply.send(body);
      return reply.header("content-encoding", "gzip").send(gzipSync(body));
    },
  );

  api.get("/console/settings", { schema: { hide: true } }, (): ConsoleSettings => {
    const { message_bytes, attachment_bytes, request_bytes } = limits;
    return {
      version: files.latest().version,
      timezone: zones.of(TERMINAL) ?? null,
      limits: { message_bytes, attachment_bytes, request_bytes },
    };
  });
}
