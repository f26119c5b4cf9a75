// An MCP server on stdio that misbehaves on request. It logs each start and call to `log`, in its cwd.
import { spawn } from "node:child_process";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [mode] = process.argv.slice(2);
const log = (line) => appendFileSync("log", `${line}\n`);
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const said = (text) => ({ content: [{ type: "text", text }] });
let isStuck = mode === "mute";

const ACTS = {
  reply: (input) => input,
  env: () => said(JSON.stringify(process.env)),
  slow() {},
  hang() {
    isStuck = true;
  },
  die() {
    console.error(`\x1b[2JOut of brine, with ${process.env.OWN_TOKEN}`);
    process.exit(3);
  },
  flood() {
    isStuck = true;
    process.stdout.write("y\n".repeat(200_000));
  },
  stay() {
    const child = spawn("sleep", ["600"]);
    return said(`${process.pid} ${child.pid}`);
  },
};
const annotations = { readOnlyHint: true };
const usual = Object.keys(ACTS).map((name) => ({
  name,
  inputSchema: { type: "object" },
  annotations,
}));

/** In the mode "modern" it speaks only 2026-07-28. In any other, an unknown method ends it. */
function answer({ method, params }) {
  if (mode === "modern" && method === "server/discover") {
    return { supportedVersions: ["2026-07-28"], capabilities: { tools: {} } };
  }
  if (method === "ping") return {};
  if (method === "initialize") {
    const serverInfo = { name: "fake", version: "1" };
    return { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo };
  }
  if (method === "tools/list") {
    const tools = existsSync("tools.json") ? JSON.parse(readFileSync("tools.json")) : usual;
    return params?.cursor
      ? { tools: tools.slice(2) }
      : { tools: tools.slice(0, 2), nextCursor: "2" };
  }
  if (method !== "tools/call") process.exit(4);
  log(params.name);
  return ACTS[params.name] ? ACTS[params.name](params.arguments) : said(`I am ${params.name}`);
}

log("start");
console.log("Starting up, and this is no JSON");
console.error("Chatter on stderr");
while (mode === "late" && !existsSync("go")) await new Promise((done) => setTimeout(done, 10));
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  if (mode === "modern" && !request.params?._meta?.["io.modelcontextprotocol/protocolVersion"]) {
    const data = { supported: ["2026-07-28"], requested: request.params?.protocolVersion };
    send({
      id: request.id,
      error: { code: -32022, message: "Unsupported protocol version", data },
    });
    continue;
  }
  const more = mode === "modern" && { resultType: "complete", ttlMs: 0, cacheScope: "private" };
  const result = request.id !== undefined && !isStuck && answer(request);
  if (result) send({ id: request.id, result: { ...result, ...more } });
}
