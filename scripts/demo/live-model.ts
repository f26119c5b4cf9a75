// `--live`: passes the program's requests on to a real model. The program never holds the key.
import { existsSync, readFileSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { join, resolve } from "node:path";
import { parseEnv } from "node:util";
import { messageOf } from "../steps/errors.ts";

export interface Live {
  key: string;
  url: string;
  workspaceId?: string;
}

const PASSED_ON = ["content-type", "anthropic-version", "anthropic-beta", "user-agent"];

/** Looks where the step's `openWorkspace` looks, in the same order, but writes nothing. */
export function findLive(step: string, given: NodeJS.ProcessEnv): Live {
  const usual = given.BRINE_WORKSPACE || join(step, ".lesson-workspace");
  const own = { ...envFileIn(resolve(given.INIT_CWD ?? ".", usual)), ...given };
  // With a key of our own, another folder's .env must not say where to send it.
  const typedIn = own.ANTHROPIC_API_KEY ? undefined : own.INIT_CWD;
  const env = typedIn ? { ...own, ...envFileIn(typedIn) } : own;
  if (!env.ANTHROPIC_API_KEY) {
    throw new Error(
      "--live needs a key, and none was found. Set ANTHROPIC_API_KEY, in the environment or in a " +
        ".env file in the folder where you run pnpm. Without --live, the demo needs no key.",
    );
  }
  const url = (env.ANTHROPIC_BASE_URL || "https://api.anthropic.com").replace(/\/$/, "");
  return { key: env.ANTHROPIC_API_KEY, url, workspaceId: env.ANTHROPIC_WORKSPACE_ID };
}

function envFileIn(folder: string): NodeJS.ProcessEnv {
  const file = join(folder, ".env");
  return existsSync(file) ? parseEnv(new TextDecoder().decode(readFileSync(file))) : {};
}

/** A failure goes back to the program, which retries and reports it as it would any other. */
export async function forward(
  live: Live,
  request: IncomingMessage,
  body: string,
  response: ServerResponse,
  onData: () => void,
): Promise<void> {
  const closed = new AbortController();
  response.on("close", () => closed.abort());
  try {
    const headers = new Headers({ authorization: `Bearer ${live.key}` });
    if (live.workspaceId) headers.set("anthropic-workspace-id", live.workspaceId);
    for (const name of PASSED_ON) {
      if (request.headers[name]) headers.set(name, String(request.headers[name]));
    }
    const options = { method: "POST", headers, body, signal: closed.signal };
    const answer = await fetch(`${live.url}/v1/messages`, { ...options, redirect: "error" });
    const kept = [...answer.headers].filter(([name]) => /^content-type$|retry/.test(name));
    response.writeHead(answer.status, Object.fromEntries(kept));
    for await (const chunk of answer.body ?? []) {
      onData();
      response.write(chunk);
    }
    response.end();
  } catch (error) {
    if (response.headersSent) return void response.destroy();
    const cause = messageOf(Object(error).cause ?? error).replaceAll(live.key, "<key>");
    response.writeHead(502).end(`Could not reach ${live.url}: ${cause}`);
  }
}
