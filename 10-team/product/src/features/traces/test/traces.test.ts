import { trace } from "@opentelemetry/api";
import { expect, onTestFinished, test } from "vitest";
import { chat, eventually, piped } from "../../../../test/support/brine.ts";
import { doctor } from "../../../../test/support/doctor.ts";
import { call, fakeApi, KEY, text } from "../../../../test/support/fake-api.ts";
import { folder, put } from "../../../../test/support/files.ts";
import { linesIn, logOf } from "../../../../test/support/log.ts";
import { createAgentSession } from "../../../index.ts";
import { COMMAND } from "../../../lib/name.ts";
import { secretsIn } from "../../../lib/secrets.ts";
import { headerSecrets } from "../header-secrets.ts";
import { readSettings } from "../settings.ts";
import { fakeCollector, noDeadlines } from "./collector.ts";

const TOKEN = "collector-Token-0123456789";
const CAPTURE = { OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT: "true" };
const HEADERS = { OTEL_EXPORTER_OTLP_HEADERS: `Authorization=Bearer%20${TOKEN}, x-team = a` };

/** Runs `-p`. Nothing is sent before the end, so the spans that arrive were flushed. */
async function traced({ script = [], env, message = "Go", args = [], ...options } = {}) {
  const [api, collector] = [await fakeApi(...script), await fakeCollector()];
  const run = await chat([], {
    args: ["--yes", "-p", message, ...args],
    env: { ...api.env, ...collector.env, OTEL_BSP_SCHEDULE_DELAY: "999999", ...env },
    sleep: noDeadlines,
    ...options,
  });
  return { ...run, api, collector };
}

test("a turn is one trace in the conventions' names, with no text, and the log has its id", async () => {
  const calls = [call("read", { path: "plum.txt" }, "toolu_1"), call("plum")];
  const run = await traced({ script: [calls, "A plum."], message: "Find the plum" });
  const { collector, api } = run;
  expect(collector.paths().sort()).toEqual([
    "invoke_agent pickle",
    "invoke_agent pickle > chat",
    "invoke_agent pickle > chat",
    "invoke_agent pickle > execute_tool read",
    "invoke_agent pickle > execute_tool unknown",
  ]);
  expect(collector.wire).not.toMatch(/plum/i);

  const [[first, second], [turn], [read]] = ["chat", "invoke", "execute_tool read"].map(
    collector.named,
  );
  const [{ model }, usage, line] = [api.requests[0], api.usage[1], linesIn(logOf(run)).at(-1)];
  expect(usage.cache_read_input_tokens).toBeGreaterThan(0);
  expect(second).toMatchObject({ name: `chat ${model}`, kind: 3 });
  expect(second.attributes).toMatchObject({
    "gen_ai.operation.name": "chat",
    "gen_ai.provider.name": "anthropic",
    "gen_ai.request.model": model,
    "gen_ai.response.model": model,
    "gen_ai.response.finish_reasons": ["end_turn"],
    "gen_ai.conversation.id": line.session,
    "gen_ai.usage.input_tokens":
      usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens,
    "gen_ai.usage.cache_read.input_tokens": usage.cache_read_input_tokens,
    "gen_ai.usage.cache_creation.input_tokens": usage.cache_creation_input_tokens,
    "server.address": "127.0.0.1",
  });
  expect(turn).toMatchObject({
    kind: 1,
    traceId: line.trace_id,
    resource: { "service.name": COMMAND },
  });
  const output = ({ attributes }) => attributes["gen_ai.usage.output_tokens"];
  expect(output(turn)).toBe(output(first) + output(second));
  expect(turn.attributes["brine.usd"]).toBeCloseTo(line.usd, 5);
  expect(read).toMatchObject({
    status: { code: 2 },
    attributes: {
      "gen_ai.tool.name": "read",
      "gen_ai.tool.call.id": "toolu_1",
      "error.type": "failed",
    },
  });
});

test("a fallback and a summary are calls of their own, and each turn has its own trace", async () => {
  const [api, collector] = [await fakeApi({ status: 404, message: "plum" }), await fakeCollector()];
  const config = "fallback_models: [claude-haiku-4-5]\ncompaction: {keep_recent_tokens: 1}";
  const run = await chat(["One", "Two", "/compact"], {
    workspace: folder({ "config.user.yaml": config }),
    env: { ...api.env, ...collector.env },
    sleep: noDeadlines,
  });
  const calls = collector.named("chat").sort((a, b) => a.start - b.start);
  const column = (name) => calls.map(({ attributes }) => attributes[name]);
  expect(column("gen_ai.request.model")).toEqual(api.requests.map(({ model }) => model));
  expect(column("error.type")).toEqual(["not_found", undefined, undefined, undefined]);
  expect(linesIn(logOf(run))[0].model).toBe("claude-haiku-4-5");
  expect(column("brine.purpose").at(-1)).toBe("summary");
  const ids = calls.map(({ traceId }) => traceId);
  expect(ids.map((id) => ids.indexOf(id))).toEqual([0, 0, 2, 3]);
  expect(collector.wire).not.toContain("plum");
});

test("asked for, text is sent within limits, and neither it nor the shell gets a secret", async () => {
  const cutInKey = `${"x".repeat(3985)}${KEY}${"😀".repeat(500)}`;
  const long = Array.from({ length: 9 }, () => call("write", { path: "a", content: cutInKey }));
  const script = [
    long,
    [call("bash", { command: `env; echo ${TOKEN}` })],
    [text(`Plum ${KEY}`), text(cutInKey)],
  ];
  const env = { ...CAPTURE, ...HEADERS, OTEL_RESOURCE_ATTRIBUTES: `key=${KEY}` };
  const { collector, api } = await traced({ script, env, message: `Pear ${TOKEN}` });
  expect(api.results().at(-1).text).toMatch(/PATH=.*\[secret\]/s);
  expect(api.results().at(-1).text).not.toContain("OTLP_HEADERS");
  expect(collector.wire).not.toContain(TOKEN);
  expect(collector.wire).not.toContain(KEY.slice(0, 10));

  const [{ attributes }] = collector.named("invoke_agent");
  expect(JSON.parse(attributes["gen_ai.input.messages"])).toEqual([
    { role: "user", parts: [{ type: "text", content: "Pear [secret]" }] },
  ]);
  expect(attributes["gen_ai.output.messages"]).toContain("Plum [secret]");
  expect(collector.named("chat").at(-1).attributes["gen_ai.input.messages"]).toContain("PATH=");
  const values = collector.spans.flatMap((span) => Object.values(span.attributes));
  expect(Math.max(...values.map((value) => String(value).length))).toBeLessThanOrEqual(16_000);
});

test("the variables work from .env, follow /reload, and count for nothing in a project's .env", async () => {
  const [api, first, second] = [await fakeApi(), await fakeCollector(), await fakeCollector()];
  const asFile = (env) =>
    Object.entries(env)
      .map((pair) => `${pair.join("=")}\n`)
      .join("");
  const project = folder({ ".env": asFile({ ...second.env, ...CAPTURE }) });
  const env = { ...api.env, npm_lifecycle_event: "chat", INIT_CWD: project };
  const run = piped({ env, sleep: noDeadlines });
  async function say(variables, message) {
    const before = api.requests.length;
    put(run.workspace, { ".env": asFile(variables) });
    run.stdin.write(`/reload\n${message}\n`);
    await eventually(() => run.stdout.match(/\bok\b/g)?.length).toBe(before + 1);
  }
  await say({}, "Unseen");
  await say({ ...first.env, ...HEADERS, OTEL_SERVICE_NAME: "mine" }, "Plum");
  await say(
    {
      ...first.env,
      OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${second.url}/own`,
      OTEL_EXPORTER_OTLP_PROTOCOL: "http/json",
      OTEL_EXPORTER_OTLP_COMPRESSION: "gzip",
      OTEL_RESOURCE_ATTRIBUTES: "service.name=other,team=a%2Cb",
    },
    "Plum",
  );
  run.stdin.end();
  await run.exit;
  expect(run.stderr).not.toContain("Warning");
  expect([first.spans.length, second.spans.length]).toEqual([2, 2]);
  expect(first.wire + second.wire).not.toContain("Plum");
  expect(first.requests[0].headers).toMatchObject({
    authorization: `Bearer ${TOKEN}`,
    "x-team": "a",
  });
  expect(first.spans[0].resource["service.name"]).toBe("mine");
  expect(second.spans[0].resource).toMatchObject({ "service.name": "other", team: "a,b" });
  expect(second.requests[0]).toMatchObject({
    url: "/own",
    headers: { "content-type": "application/json", "content-encoding": "gzip" },
  });
});

test("a header's key is a secret, and a project's name is not", () => {
  const keys = ["Zx81kQp0Lm3nVb7Yt2RwEa", "0af7651916cd43dd8448eb211c80319c", "open-sesame"];
  const headers = `x-team=${keys[0]},x-id=${keys[1]},X-Api-Key=${keys[2]},project=my-project,org=team_42`;
  const found = secretsIn(headerSecrets({ OTEL_EXPORTER_OTLP_TRACES_HEADERS: headers }));
  expect(found.sort()).toEqual(keys.sort());
});

test.each([
  { OTEL_SDK_DISABLED: "TRUE" },
  { OTEL_TRACES_EXPORTER: "none" },
  { OTEL_TRACES_SAMPLER: "always_off" },
  { OTEL_TRACES_SAMPLER: "parentbased_traceidratio", OTEL_TRACES_SAMPLER_ARG: "0" },
])("nothing is sent with %o", async (env) => {
  const run = await traced({ env });
  expect([run.collector.requests, run.stderr]).toEqual([[], ""]);
  expect(linesIn(logOf(run))[0]).not.toHaveProperty("trace_id");
});

test.each([
  ["OTEL_EXPORTER_OTLP_ENDPOINT", `me:${TOKEN}@localhost:4318`, "must be an http"],
  ["OTEL_EXPORTER_OTLP_TRACES_PROTOCOL", "grpc", "port 4318"],
  ["OTEL_EXPORTER_OTLP_HEADERS", `a=b,Authorization: ${TOKEN}`, "Item 2"],
  ["OTEL_EXPORTER_OTLP_HEADERS", `a=${TOKEN}%0Ab`, "cannot hold"],
  ["OTEL_EXPORTER_OTLP_TIMEOUT", "10s", "whole number"],
  ["OTEL_EXPORTER_OTLP_CERTIFICATE", "ca.pem", "NODE_EXTRA_CA_CERTS"],
  ["OTEL_TRACES_SAMPLER_ARG", "10%", "from 0 to 1"],
  ["OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT", "event_only", "span_only"],
])("%s=%s is refused by name", (name, value, advice) => {
  const usual = {
    OTEL_EXPORTER_OTLP_ENDPOINT: "http://localhost",
    OTEL_TRACES_SAMPLER: "traceidratio",
  };
  const read = () => readSettings({ ...usual, [name]: value });
  for (const words of [name, advice]) expect(read).toThrow(words);
  expect(read).not.toThrow(TOKEN);
});

test("a bad value turns only traces off, and doctor finds that and a refused key", async () => {
  const bad = { OTEL_EXPORTER_OTLP_PROTOCOL: "grpc" };
  const { code, stderr, collector } = await traced({ env: bad });
  expect([code, stderr]).toEqual([
    0,
    expect.stringMatching(/^Warning: Traces are off. .*grpc.*\n$/),
  ]);

  const found = async (env, args) => {
    const { checks } = await doctor({ env: { ...collector.env, ...env }, args });
    const own = checks.filter(({ check }) => check === "traces");
    return own.map(({ status, message }) => `${status}: ${message}`).join("\n");
  };
  expect(await found(bad)).toMatch(/^fault: OTEL_EXPORTER_OTLP_PROTOCOL/);
  expect(await found(CAPTURE, ["--live"])).toMatch(
    /^ok: To .* with message text\nok: .*empty batch$/,
  );
  collector.statuses.push(401);
  expect(await found({}, ["--live"])).toMatch(/fault: .*401\. Check OTEL_EXPORTER_OTLP_HEADERS\.$/);
});

test("the SDK traces its turns, and registers no global provider", async () => {
  const [api, collector] = [await fakeApi(), await fakeCollector()];
  const env = { ...api.env, ...collector.env };
  const { session } = await createAgentSession({ workspace: folder(), cwd: folder(), env });
  onTestFinished(session.dispose);
  await session.prompt("Go");
  await eventually(collector.paths).toContain("invoke_agent pickle > chat");
  expect(trace.getTracer("host").startSpan("own").isRecording()).toBe(false);
});
