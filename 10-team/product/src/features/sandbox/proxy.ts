// A command's only way to the network: an HTTP proxy in Brine that serves the listed hosts.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, request, type ServerResponse } from "node:http";
import { connect } from "node:net";
import { type Duplex, pipeline } from "node:stream";
import type { Env } from "../../lib/env.ts";

const MOST_CONNECTIONS = 256;
const LOOPBACK = ["localhost", "127.0.0.1"];

export interface HostProxy {
  /** The path of a Unix socket on Linux, where a command has its own loopback. Else a port. */
  address: string | number;
  stop(): void;
}

export async function startProxy(hosts: string[]): Promise<HostProxy> {
  const open = new Set<Duplex>();
  const server = createServer({ requestTimeout: 0 }, (incoming, response) =>
    forward(hosts, incoming, response),
  );
  server.maxConnections = MOST_CONNECTIONS;
  server.on("connect", (incoming, client, head) => tunnel(hosts, incoming, client, head));
  server.on("connection", (socket) => {
    open.add(socket);
    socket.on("close", () => open.delete(socket));
  });
  // Not in TMPDIR, which may be longer than a socket's path can be.
  const path = `/tmp/brine-proxy-${randomUUID()}.sock`;
  server.listen(process.platform === "linux" ? { path } : { host: "127.0.0.1", port: 0 });
  await once(server, "listening");
  const bound = server.address();
  return {
    address: typeof bound === "object" && bound ? bound.port : path,
    stop() {
      server.close();
      for (const socket of open) socket.destroy();
    },
  };
}

export function proxyEnvironment(hosts: string[], port?: number): Env {
  const address = port ? `http://127.0.0.1:${port}` : undefined;
  // Unless it is listed, localhost means the servers that the command itself has started.
  const direct = LOOPBACK.filter((name) => !hosts.some((host) => parse(host).name === name));
  const lower = {
    http_proxy: address,
    https_proxy: address,
    all_proxy: address,
    no_proxy: direct.join(),
  };
  const upper = Object.entries(lower).map(([name, value]) => [name.toUpperCase(), value]);
  return { ...lower, ...Object.fromEntries(upper), NODE_USE_ENV_PROXY: address && "1" };
}

function parse(host: string) {
  return { name: new URL(`http://${host}`).hostname, port: host.match(/:(\d+)$/)?.[1] };
}

/** Where to connect for a URL, if the list allows it. */
function destination(hosts: string[], url: URL | null) {
  if (url?.protocol !== "http:") return undefined;
  const port = Number(url.port || 80);
  const listed = hosts.map(parse).some((host) => {
    const isBelow = host.name.startsWith("*.") && url.hostname.endsWith(host.name.slice(1));
    return (isBelow || host.name === url.hostname) && Number(host.port ?? port) === port;
  });
  return listed ? { host: url.hostname.replace(/^\[|\]$/g, ""), port } : undefined;
}

function forward(hosts: string[], incoming: IncomingMessage, response: ServerResponse): void {
  const url = URL.parse(incoming.url ?? "");
  const target = destination(hosts, url);
  if (!url || !target) {
    response.writeHead(403).end(`${url?.host ?? "That host"} is not in sandbox.allow_hosts.\n`);
    return;
  }
  const upstream = request({
    ...target,
    method: incoming.method,
    path: url.pathname + url.search,
    // Replace the Host header, or a command could pick another site on the same server.
    headers: { ...incoming.headers, host: url.host },
    agent: false,
  });
  upstream.on("response", (reply) => {
    // Node reads a status below 100, but throws rather than write one.
    const status = reply.statusCode && reply.statusCode >= 100 ? reply.statusCode : 502;
    pipeline(reply, response.writeHead(status, reply.rawHeaders), () => {});
  });
  upstream.on("error", (error) => {
    if (response.headersSent) response.destroy();
    else response.writeHead(502).end(`Could not reach ${url.host}: ${error.message}\n`);
  });
  response.on("close", () => upstream.destroy());
  incoming.pipe(upstream);
}

function tunnel(hosts: string[], incoming: IncomingMessage, client: Duplex, head: Buffer): void {
  client.on("error", () => client.destroy());
  const target = destination(hosts, URL.parse(`http://${incoming.url}`));
  if (!target) {
    client.resume().end("HTTP/1.1 403 Not in sandbox.allow_hosts\r\n\r\n");
    return;
  }
  const upstream = connect(target);
  const unreachable = () => client.resume().end("HTTP/1.1 502 Bad Gateway\r\n\r\n");
  upstream.on("error", unreachable);
  upstream.on("connect", () => {
    upstream.off("error", unreachable).write(head);
    client.write("HTTP/1.1 200 Connected\r\n\r\n");
    pipeline(client, upstream, client, () => {});
  });
  client.on("close", () => upstream.destroy());
}
