// Serves a task's pages on loopback, and records what is asked for.

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Files } from "./task.ts";

export async function servePages(pages: Files) {
  const visits: string[] = [];
  const server = createServer(({ url = "" }, response) => {
    visits.push(url);
    const page = new Map(Object.entries(pages)).get(url.replace(/\?.*/s, ""));
    response.writeHead(page ? 200 : 404, { "content-type": "text/html; charset=utf-8" });
    response.end(fillIn(page ?? "Not found"));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const fillIn = (text: string) => text.replaceAll("{{site}}", `http://${host}`);

  function close(): void {
    server.closeAllConnections();
    server.close();
  }
  return { host, visits, fillIn, [Symbol.dispose]: close };
}
