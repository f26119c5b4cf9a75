// Starts a server in a process of its own, talks to it, and asks what it has used.
import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { installedBrine } from "../installed.ts";
import type { Bench } from "../measure.ts";

const TOKEN = "bench-token-0123456789";

/** Memory is in MiB, and `cpu` in milliseconds. `live` is the heap and its buffers. */
export type Usage = Record<"resident" | "live" | "peak" | "cpu", number>;
export type Server = Awaited<ReturnType<typeof startProcess>>;

/** A new workspace with these files, to which Brine adds its defaults. */
export function workspaceWith({ scratch }: Bench, files: Record<string, string> = {}): string {
  const workspace = mkdtempSync(join(scratch, "workspace-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(workspace, name)), { recursive: true });
    writeFileSync(join(workspace, name), content);
  }
  return workspace;
}

export function agentFile(concurrency: number): Record<string, string> {
  const keys = `allow_skills: true\nmax_concurrency: ${concurrency}`;
  return { "agents/pickle/AGENT.md": `---\n${keys}\n---\nYou are a personal assistant.\n` };
}

export function environment({ scratch }: Bench, modelUrl: string) {
  return {
    PATH: process.env.PATH,
    HOME: scratch,
    ANTHROPIC_API_KEY: "bench-key-0123456789",
    ANTHROPIC_BASE_URL: modelUrl,
    BRINE_API_TOKEN: TOKEN,
    BRINE_API_PORT: "0",
  };
}

export function startBrine(bench: Bench, workspace: string, modelUrl: string, flags?: string[]) {
  const args = ["server", "--workspace", workspace];
  return startProcess(installedBrine(bench), args, environment(bench, modelUrl), flags);
}

export async function startProcess(
  file: string,
  args: string[],
  env: NodeJS.ProcessEnv,
  flags: string[] = [],
) {
  const execArgv = ["--expose-gc", "--import", import.meta.resolve("./probe.js"), ...flags];
  const child = fork(file, args, { env, execArgv, silent: true });
  const listening = Promise.withResolvers<string>();
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding("utf8").on("data", (more: string) => {
      output = (output + more).slice(-4000);
      const url = /listening on (\S+)\n/.exec(output)?.[1];
      if (url) listening.resolve(url);
    });
  }
  const ended = once(child, "close");
  void ended.then(() => listening.reject(new Error(`The server ended:\n${output}`)));
  const url = await listening.promise;
  const agent = new Agent({ keepAlive: true, maxFreeSockets: Number.POSITIVE_INFINITY });

  async function post(body: object) {
    const headers = { authorization: `Bearer ${TOKEN}`, "content-type": "application/json" };
    const sent = request(`${url}/chat`, { method: "POST", agent, headers });
    // A server that refuses a body hangs up while the rest is still being written.
    sent.on("error", () => {}).end(JSON.stringify(body));
    const [response] = await once(sent, "response");
    return { status: Number(response.statusCode), body: await text(response) };
  }

  return {
    post,
    output: () => output,
    /** Throws unless the reply is the fake model's answer to this very message. */
    async chat(source: string, content: string): Promise<void> {
      const { status, body } = await post({ source, content });
      if (status === 200 && JSON.parse(body).content === `pong: ${content}`) return;
      throw new Error(`"${content}" was answered with ${status} ${body}\n${output}`);
    },
    async usage(collect = false): Promise<Usage> {
      child.send({ collect });
      return (await once(child, "message"))[0];
    },
    async [Symbol.asyncDispose]() {
      agent.destroy();
      child.kill();
      await ended;
    },
  };
}

export function numbers(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

export function show(label: string, figure: string, target?: string, isMet?: boolean): void {
  const verdict = target ? `target ${target}: ${isMet ? "met" : "NOT MET"}` : "";
  console.log(`  ${label.padEnd(38)}${figure.padEnd(26)}${verdict}`.trimEnd());
}
