// A server with its API on a free port, and clients for it.
import { once } from "node:events";
import { onTestFinished } from "vitest";
import WebSocket from "ws";
import { eventually } from "../../../../test/support/brine.ts";
import { server } from "../../../../test/support/server.ts";

export const TOKEN = "Token-of-the-test-0123456789";
export const API_ENV = { BRINE_API_PORT: "0", BRINE_API_TOKEN: TOKEN };

export async function apiServer({ env, ...options } = {}) {
  return await withClients(await server({ ...options, env: { ...API_ENV, ...env } }));
}

/** For any run of the server that was given `API_ENV`. */
export async function withClients(run) {
  const listening = () => /listening on (\S+)/.exec(run.stdout)?.[1];
  await eventually(listening).toBeDefined();
  const url = listening();
  const authorization = `Bearer ${TOKEN}`;

  /** Such as `http("PUT /agents/a", {…})`. A header that is null is left out. */
  async function http(line, body, more = {}) {
    const [method, path] = line.split(" ");
    const all = {
      authorization,
      "content-type": body === undefined ? null : "application/json",
      ...more,
    };
    const response = await fetch(url + path, {
      method,
      headers: Object.entries(all).filter(([, value]) => value !== null),
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = response.headers.get("content-type")?.includes("json");
    return {
      status: response.status,
      headers: response.headers,
      text,
      body: isJson ? JSON.parse(text) : text,
    };
  }

  /** Rejects if the server refuses it. */
  async function connect(path = "/ws", headers = { authorization }) {
    const socket = new WebSocket(url.replace("http", "ws") + path, { headers });
    const frames = [];
    socket.on("message", (data) => frames.push(JSON.parse(data)));
    onTestFinished(() => socket.terminate());
    await once(socket, "open");
    const all = (type) => frames.filter((frame) => frame.type === type);
    async function next(type, count = 1) {
      await eventually(() => all(type).length).toBeGreaterThanOrEqual(count);
      return all(type)[count - 1];
    }
    return { socket, frames, all, next, send: (value) => socket.send(JSON.stringify(value)) };
  }

  const say = (content, more) => http("POST /chat", { source: "me", content, ...more });
  return Object.assign(run, { url, http, connect, say });
}
