// Features that are tested on Anthropic's API elsewhere, on the other APIs and with each other.
// Needs: discord, mcp, memory
// Runs with every feature that there is.
import { describe, expect, test } from "vitest";
import { fakeDiscord } from "../src/features/discord/test/fake-discord.ts";
import { fakeMcp, tool, workspaceWith } from "../src/features/mcp/test/fake-mcp-http.ts";
import { chat, eventually, terminal } from "./support/brine.ts";
import { serveOn } from "./support/channel-contract.ts";
import { chats, heldReply, OWNER } from "./support/chats.ts";
import { doctor } from "./support/doctor.ts";
import { call, fakeApi, KEY, remark } from "./support/fake-api.ts";
import { delta, fakeOpenai, finish } from "./support/fake-openai.ts";
import { fakeResponses, functionCall, message, reasoning } from "./support/fake-responses.ts";
import { folder } from "./support/files.ts";
import { manualClock } from "./support/server.ts";
import { useTools } from "./support/tools.ts";

const ANSWER = "Use 30 g of salt to a litre.";
const SIGNED = { extra_content: { google: { thought_signature: "c2lnbmVk" } } };
const MODELS = { openai: "gpt-6.1-sol", gemini: "gemini-3.8-flash", deepseek: "deepseek-flash" };
const PROVIDERS = Object.keys(MODELS);

/**
 * A reply is a text, or `{ said, name, input }` for a call, which comes with the provider's own kind
 * of reasoning. "RESULT" in a text stands for the last tool result.
 */
async function serverOf(provider, ...replies) {
  const isResponses = provider === "openai";
  const results = () =>
    isResponses
      ? api.sent("function_call_output").map(({ output }) => output)
      : api.sent("tool").map(({ content }) => content);
  const script = replies.map((reply, at) => {
    if (reply === "RESULT") {
      const [item, chunk] = [message(""), delta({})];
      const lazy = { get: () => results().at(-1), enumerable: true };
      Object.defineProperty(item.content[0], "text", lazy);
      Object.defineProperty(chunk.choices[0].delta, "content", lazy);
      return isResponses ? [item] : [chunk, finish("stop")];
    }
    if (typeof reply === "string") return reply;
    const { said, name, input } = reply;
    if (isResponses) {
      const words = said ? [message(said, "commentary")] : [];
      return [reasoning(`Thought ${at}`), ...words, functionCall(name, input)];
    }
    const made = {
      index: 0,
      id: `call_${at}`,
      function: { name, arguments: JSON.stringify(input) },
    };
    const own =
      provider === "gemini"
        ? { tool_calls: [{ ...made, ...SIGNED }] }
        : { reasoning_content: `Thought ${at}`, tool_calls: [made] };
    return [delta({ content: said }), delta(own), finish("tool_calls")];
  });
  const api = await (isResponses ? fakeResponses(...script) : fakeOpenai(provider, ...script));
  return Object.assign(api, { results, args: ["--model", `${provider}/${MODELS[provider]}`] });
}

describe.each(PROVIDERS)("%s", (provider) => {
  const round = [{ name: "connection_test", input: { word: "brine" } }, "RESULT"];
  const answering = [{ said: ANSWER, name: "remember", input: { text: "Pickles" } }, "Enjoy!"];
  const handedBack = provider === "gemini" ? "c2lnbmVk" : "Thought 0";

  test("passes init's test call, and a chat then needs no environment", async () => {
    const api = await serverOf(provider, ...round);
    const model = provider === "openai" ? ["--model", MODELS.openai] : [];
    const args = ["init", "--provider", provider, ...model, "--test"];
    const { workspace, ...run } = await chat("", { env: api.env, args });
    expect(run).toMatchObject({ code: 0 });
    expect(JSON.stringify(api.requests[1])).toContain(handedBack);
    expect((await chat(["hi"], { workspace })).stdout).toBe("pickle> ok\n");
    expect(api.requests.map((body) => body.model)).toEqual(Array(3).fill(MODELS[provider]));
  });

  test("stays the provider after /model next", async () => {
    const api = await serverOf(provider);
    await chat(["/model next", "hi"], { env: api.env, args: api.args });
    expect(api.requests).toHaveLength(1);
    expect(api.requests[0].model).not.toBe(MODELS[provider]);
  });

  test("passes doctor --live", async () => {
    const api = await serverOf(provider, "one two three four", ...round, "done", "I cannot see.");
    const run = await doctor({ env: api.env, args: ["--live", ...api.args] });
    const found = Object.fromEntries(run.checks.map(({ check, status }) => [check, status]));
    expect(found).toMatchObject({ reply: "ok", tool: "ok", cache: "note", image: "note" });
    expect([run.ok, api.requests.length]).toEqual([true, 5]);
  });

  test("has its answer before a call printed by -p", async () => {
    const api = await serverOf(provider, ...answering);
    const run = await chat("", { env: api.env, args: [...api.args, "-p", "Salt?"] });
    expect(run.stdout).toBe(`${ANSWER}\n\nEnjoy!\n`);
  });

  test("has its answer before a call sent to Discord", async () => {
    const { env, args } = await serverOf(provider, ...answering);
    const clock = manualClock();
    const fake = await fakeDiscord(clock);
    await serveOn(fake, { clock, env, args });
    fake.hear({ user: fake.users[0], text: "Salt?" });
    await eventually(() => fake.sent.map(({ text }) => text)).toEqual([`${ANSWER}\n\nEnjoy!`]);
  });

  test("gets a corrected call back with its reasoning, also after a resume", async () => {
    const input = { file_path: "jars.txt", offset: "2" };
    const api = await serverOf(provider, { name: "Read", input });
    const workspace = folder({ "files/jars.txt": "first\nsecond\n" });
    await chat(["Look"], { workspace, env: api.env, args: api.args });
    await chat(["And?"], { workspace, env: api.env, args: [...api.args, "-c"] });
    expect(api.results()).toEqual([expect.stringContaining("second")]);
    expect(api.results()[0]).not.toContain("first");
    for (const at of [1, 2]) expect(JSON.stringify(api.requests[at])).toContain(handedBack);
  });
});

test("init names its flag when a key needs a workspace id", async () => {
  const api = await fakeApi();
  api.workspaces[KEY] = ["wrkspc_home"];
  const run = await chat("", { env: api.env, args: ["init", "--test"] });
  expect(run.code).toBe(1);
  expect(run.stderr).toContain("\nRun init again with --anthropic-workspace <id>.");
});

// After the first reply is stored, the model takes it as said, and may not repeat it.
test.each([
  ["during", "Thirty jars cost $90."],
  ["after", "Three jars cost $9.\n\nThirty jars cost $90."],
])("with an edit %s a reply that holds a remark, the chat gets %j", async (when, sent) => {
  const { api, fake, tell, clock } = await chats({ args: ["--yes"] });
  const first = [remark("Three jars cost $9."), call("remember", { text: "Wants 3 jars" })];
  const held = heldReply(when === "during" ? first : [call("ls")]);
  api.script(...(when === "during" ? [] : [first]), held, "Thirty jars cost $90.");
  await tell("Price of 3 jars?");
  await eventually(() => api.requests).toHaveLength(when === "during" ? 1 : 2);
  clock.advance(1000);
  fake.edit(fake.heard[0], { text: "Price of 30 jars?" });
  await eventually(fake.unacknowledged).toBe(0);
  held.release();
  await eventually(() => fake.texts(OWNER).join()).toContain("$90");
  expect(fake.texts(OWNER)).toEqual([sent]);
});

describe("a tool that is run through mcp_call", () => {
  const many = Array.from({ length: 130 }, (_, at) => tool(`t${at}`));
  const schema = {
    type: "object",
    properties: { jar: { type: "integer" }, label: { type: "string" } },
  };
  const tools = [...many, tool("weigh", schema)];
  const weigh = (json = "{}") => call("mcp_call", { name: "mcp__far__weigh", arguments: json });

  test("has its input corrected, as in a direct call", async () => {
    const workspace = workspaceWith({ far: { url: (await fakeMcp({ tools })).url } });
    const run = await useTools([weigh('{"jar":"2","label":"7"}')], { workspace, args: ["--yes"] });
    expect(run.text).toContain('{"jar":2,"label":"7"}');
  });

  test("asks again after outside text, though it was allowed for the chat", async () => {
    const mcp = await fakeMcp({ tools });
    const api = await fakeApi([weigh()], [weigh()], "Done.");
    const workspace = workspaceWith({ far: { url: mcp.url } });
    const tty = await terminal({ workspace, env: api.env });
    tty.press("Go\r");
    await eventually(tty.screen).toMatch(/mcp__far__weigh.*choose>/s);
    tty.press("2\r");
    await eventually(tty.screen).toMatch(/outside text.*choose>/s);
    tty.press("3\r");
    await eventually(tty.screen).toContain("Done.");
    expect(mcp.ran).toEqual(["weigh"]);
  });
});
