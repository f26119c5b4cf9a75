// An MCP server over HTTP, of either era, and an OAuth server for it that is as strict as OAuth 2.1.
import { hash, randomUUID } from "node:crypto";
import { text as textOf } from "node:stream/consumers";
import { expect } from "vitest";
import { folder } from "../../../../test/support/files.ts";
import { serve } from "../../../../test/support/serve.ts";

const META = "io.modelcontextprotocol/";
export const said = (text) => ({ content: [{ type: "text", text }] });
export const tool = (name, inputSchema = { type: "object" }) => ({ name, inputSchema });

export function workspaceWith(servers, rest = {}) {
  const config = { mcp: { servers, wait_seconds: 50 }, ...rest };
  return folder({ "config.user.yaml": JSON.stringify(config) });
}

function json(response, status, body, headers = {}) {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(JSON.stringify(body));
}
const event = (message) => `data: ${JSON.stringify({ jsonrpc: "2.0", ...message })}\n\n`;

/**
 * `ran` lists the calls that had their effect. `act` may answer one, and is given the response.
 * A legacy server answers `expiredStatus` to a session that is not in `sessions`.
 */
export async function fakeMcp({ modern = false, tools = [tool("echo")], oauth, ...more } = {}) {
  const streams = new Map();
  const mcp = { tools, ran: [], methods: [], sessions: new Set(), expiredStatus: 404, ...more };
  mcp.isListening = () => streams.size > 0;
  mcp.cutStreams = () => [...streams.keys()].map((response) => response.destroy());
  /** Tells of it on `response` if given, and otherwise on the streams that are open for that. */
  mcp.change = (changed, response) => {
    mcp.tools = changed;
    const method = "notifications/tools/list_changed";
    for (const [stream, params] of response ? [[response]] : streams) {
      stream.write(event({ method, params }));
    }
  };
  function hold(response, params) {
    response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
    streams.set(response, params);
    response.on("close", () => streams.delete(response));
  }

  const origin = await serve(async (request, response) => {
    const { headers } = request;
    if (oauth && request.url.startsWith("/.well-known/oauth-protected-resource")) {
      return json(response, 200, { resource: mcp.url, authorization_servers: [oauth.url] });
    }
    if (request.url !== "/mcp") return response.writeHead(404).end();
    const { id, method, params } = JSON.parse((await textOf(request)) || "{}");
    const scope = params?.name === "erase" ? "write" : "read";
    const granted = oauth?.access.get(headers.authorization?.slice("Bearer ".length));
    if (oauth && !granted?.includes(scope)) {
      const where = `resource_metadata="${origin}/.well-known/oauth-protected-resource/mcp"`;
      const error = granted ? "insufficient_scope" : "invalid_token";
      const challenge = `Bearer error="${error}", scope="${scope}", ${where}`;
      return json(response, granted ? 403 : 401, {}, { "www-authenticate": challenge });
    }
    const refuse = (status, code, message) =>
      json(response, status, { jsonrpc: "2.0", id: id ?? null, error: { code, message } });
    if (modern) {
      const version = params?._meta?.[`${META}protocolVersion`];
      if (version !== "2026-07-28") return refuse(400, -32022, "Unsupported protocol version");
      if (headers["mcp-method"] !== method) return refuse(400, -32020, "Header mismatch");
    } else if (method === "initialize") {
      const session = randomUUID();
      mcp.sessions.add(session);
      response.setHeader("mcp-session-id", session);
    } else if (!mcp.sessions.has(headers["mcp-session-id"])) {
      const status = headers["mcp-session-id"] ? mcp.expiredStatus : 400;
      return refuse(status, -32000, "No valid session ID provided");
    }
    if (request.method === "GET") return hold(response);
    if (id === undefined) return response.writeHead(202).end();
    mcp.methods.push(method);
    if (method === "subscriptions/listen") {
      const _meta = { [`${META}subscriptionId`]: id };
      hold(response, { _meta });
      const agreed = { _meta, notifications: params.notifications };
      const acknowledged = "notifications/subscriptions/acknowledged";
      return response.write(event({ method: acknowledged, params: agreed }));
    }

    response.setHeader("content-type", "text/event-stream");
    const capabilities = { tools: { listChanged: true } };
    const serverInfo = { name: "fake", version: "1" };
    const results = {
      initialize: () => ({ protocolVersion: "2025-11-25", capabilities, serverInfo }),
      "server/discover": () => ({ supportedVersions: ["2026-07-28"], capabilities }),
      "tools/list": () => ({ tools: mcp.tools }),
      "tools/call"() {
        mcp.ran.push(params.name);
        return mcp.act?.(params, response, headers) ?? said(JSON.stringify(params.arguments));
      },
    };
    const stamp = modern && { resultType: "complete", ttlMs: 0, cacheScope: "private" };
    const result = { ...(await results[method]?.()), ...stamp };
    if (!response.writableEnded) response.end(event({ id, result }));
  });
  return Object.assign(mcp, { url: `${origin}/mcp` });
}

/** Each refresh token works once. `clients` holds the secrets of those that are registered. */
export async function fakeOauth({ registers = true } = {}) {
  const codes = new Map();
  const oauth = { access: new Map(), refresh: new Map(), clients: new Map(), grants: [] };

  function token(form, headers) {
    const basic = atob(headers.authorization?.slice("Basic ".length) ?? "").split(":");
    const [client, secret] = headers.authorization ? basic : [form.client_id];
    if (!oauth.clients.has(client) || oauth.clients.get(client) !== secret) return "invalid_client";
    const [store, key] = form.code ? [codes, form.code] : [oauth.refresh, form.refresh_token];
    const asked = store.get(key);
    store.delete(key);
    if (asked?.client_id !== client) return "invalid_grant";
    if (!form.resource || form.resource !== asked.resource) return "invalid_target";
    const proof = hash("sha256", form.code_verifier ?? "", "base64url");
    const isProven = proof === asked.code_challenge && form.redirect_uri === asked.redirect_uri;
    if (form.code && !isProven) return "invalid_grant";
    const [access_token, refresh_token] = [`at-${randomUUID()}`, `rt-${randomUUID()}`];
    oauth.access.set(access_token, asked.scope.split(" "));
    oauth.refresh.set(refresh_token, asked);
    oauth.grants.push(form.grant_type);
    return { access_token, refresh_token, token_type: "Bearer", expires_in: 3600 };
  }

  const url = await serve(async (request, response) => {
    expect(request.headers["x-tenant"], "a header meant for the MCP server").toBeUndefined();
    const { pathname, searchParams } = new URL(request.url, url);
    const body = await textOf(request);
    const form = Object.fromEntries(new URLSearchParams(body));
    if (oauth.isDown) return response.writeHead(503).end();
    if (pathname === "/.well-known/oauth-authorization-server") {
      return json(response, 200, {
        issuer: url,
        authorization_endpoint: `${url}/authorize`,
        token_endpoint: `${url}/token`,
        revocation_endpoint: `${url}/revoke`,
        registration_endpoint: registers ? `${url}/register` : undefined,
        response_types_supported: ["code"],
        code_challenge_methods_supported: ["S256"],
        authorization_response_iss_parameter_supported: true,
      });
    }
    if (pathname === "/register") {
      const client_id = randomUUID();
      oauth.clients.set(client_id, undefined);
      return json(response, 201, { ...JSON.parse(body), client_id });
    }
    if (pathname === "/authorize") {
      const asked = Object.fromEntries(searchParams);
      const code = randomUUID();
      codes.set(code, asked);
      const answer = oauth.denies ? { error: "access_denied" } : { code };
      const query = new URLSearchParams({ ...answer, state: asked.state, iss: url });
      return response.writeHead(302, { location: `${asked.redirect_uri}?${query}` }).end();
    }
    if (pathname === "/revoke") return json(response, 200, oauth.refresh.delete(form.token));
    if (pathname !== "/token") return response.writeHead(404).end();
    const given = token(form, request.headers);
    json(response, given.access_token ? 200 : 400, given.access_token ? given : { error: given });
  });
  return Object.assign(oauth, { url });
}
