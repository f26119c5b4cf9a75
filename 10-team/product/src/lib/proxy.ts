// Sends this process's HTTP, HTTPS and WebSocket traffic through the proxy that the environment names.
import type { RequestOptions } from "node:http";
import type { Env } from "./env.ts";

const LOOPBACK = ["localhost", "127.0.0.1", "::1", "[::1]"];

type ProxyEnv = { http_proxy?: string; https_proxy?: string; no_proxy: string };

let current: { proxyEnv: ProxyEnv; undo: DisposableStack } | undefined;

/** The current proxy settings, for code that creates its own `Agent`. Undefined with no proxy. */
export function proxyEnv(): ProxyEnv | undefined {
  return current?.proxyEnv;
}

/** Replaces any earlier settings. With no proxy, it loads and changes nothing. */
export function useProxy(env: Env): void {
  const proxyEnv = settingsIn(env);
  if (JSON.stringify(proxyEnv) === JSON.stringify(current?.proxyEnv)) return;
  current?.undo.dispose();
  current = proxyEnv && { proxyEnv, undo: install(proxyEnv) };
}

function install(proxyEnv: ProxyEnv): DisposableStack {
  const [http, https] = [
    process.getBuiltinModule("node:http"),
    process.getBuiltinModule("node:https"),
  ];
  const undo = new DisposableStack();
  undo.defer(http.setGlobalProxyFromEnv(proxyEnv));

  // `ws` bypasses the proxy unless it is given an agent, and some libraries cannot pass it one.
  for (const client of [http, https]) {
    const { request } = client;
    function withAgent(options: RequestOptions, ...rest: unknown[]) {
      const isWebSocket = Object(options.headers).Upgrade === "websocket";
      const agent = options.agent ?? client.globalAgent;
      return Reflect.apply(request, client, [
        isWebSocket ? { ...options, agent } : options,
        ...rest,
      ]);
    }
    Object.assign(client, { request: withAgent });
    undo.defer(() => Object.assign(client, { request }));
  }
  return undo;
}

/** Normalises the proxy variables, which Node's `fetch` and `http` interpret differently. */
function settingsIn(env: Env): ProxyEnv | undefined {
  const read = (name: string) => (env[name.toLowerCase()] ?? env[name])?.trim();
  const direct = (read("NO_PROXY") ?? "").split(/[\s,]+/).filter(Boolean);
  if (direct.includes("*")) return undefined;
  const [http_proxy, https_proxy = http_proxy] = ["HTTP_PROXY", "HTTPS_PROXY"].map((name) =>
    addressOf(name, read(name)),
  );
  if (!https_proxy) return undefined;
  const withSubdomains = [...direct, ...LOOPBACK].flatMap((host) =>
    /^[\w-]/.test(host) ? [host, `.${host}`] : host,
  );
  return { http_proxy, https_proxy, no_proxy: withSubdomains.join(",") };
}

function addressOf(name: string, written?: string): string | undefined {
  if (!written) return undefined;
  const url = URL.parse(written.includes("://") ? written : `http://${written}`);
  if (url && /^https?:$/.test(url.protocol)) return url.href;
  // The value is not shown, since it may hold a password.
  throw new Error(
    `${name} must be an http:// or https:// address. To connect directly, unset it or set NO_PROXY=*.`,
  );
}
