import { describe, expect, test } from "vitest";
import { chat, eventually, piped } from "./support/brine.ts";
import { fakeApi, KEY, text, thinking } from "./support/fake-api.ts";
import { folder } from "./support/files.ts";
import { serve } from "./support/serve.ts";

describe("a conversation", () => {
  test("sends the whole history each time, and prints only the replies", async () => {
    const api = await fakeApi("Hello, 世界 😀", "Teal.");
    const run = await chat(["I like teal", "", "Which colour?"], api);

    expect(run).toMatchObject({ code: 0, stderr: "" });
    expect(run.stdout).toBe("pickle> Hello, 世界 😀\npickle> Teal.\n");
    expect(api.said()).toEqual([
      "user: I like teal",
      "assistant: Hello, 世界 😀",
      "user: Which colour?",
    ]);
    expect(api.requests[0].model).toBe("claude-sonnet-5-6");
  });

  test.each(["quit", "exit", " EXIT "])("ends at %j", async (word) => {
    const api = await fakeApi();
    const run = await chat(["one", word, "two"], api);
    expect([run.code, api.requests.length]).toEqual([0, 1]);
  });

  test("reads piped text in any encoding, and splits it at line feeds only", async () => {
    const api = await fakeApi();
    await chat(Buffer.from("\ufeffcafé\r\na\u2028b", "utf16le"), api);
    expect(api.said()).toEqual(["user: café", "assistant: ok", "user: a\u2028b"]);
  });

  test("refuses a message over the limit before its end, and carries on", async () => {
    const api = await fakeApi();
    const run = piped(api);
    run.stdin.write("x".repeat(1024 * 1024 + 2));
    await eventually(() => run.stderr).toContain("over the limit of 1 MiB");
    run.stdin.end("the rest of it\nhi\n");

    expect(await run.exit).toBe(1);
    expect(api.said()).toEqual(["user: hi"]);
  });

  test("streams, and keeps what was shown when SIGINT stops a reply", async () => {
    const api = await fakeApi({
      content: [text("Once upon")],
      breakAt: "message_delta",
      by: "hang",
    });
    const run = piped(api);
    run.stdin.end("A story\nShorter\n");
    await eventually(() => run.stdout).toBe("pickle> Once upon");
    run.host.emit("SIGINT");

    expect(await run.exit).toBe(0);
    expect(run.stderr).toBe("Stopped.\n");
    expect(api.said()).toEqual(["user: A story", "assistant: Once upon", "user: Shorter"]);
  });

  test("removes control sequences from a reply", async () => {
    const api = await fakeApi("a\x1b[2Jb\x1b]52;c;ZXZpbA==\x07c\r\x9b\u202ed");
    const { stdout } = await chat(["hi"], api);
    expect(stdout).toMatch(/^pickle> a[^\p{Cc}\u202e]+d\n$/u);
  });

  test("reads all of the last request from the cache", async () => {
    const api = await fakeApi();
    await chat(["word ".repeat(600), "two", "three"], api);
    const [first, second, third] = api.usage;

    expect(first.cache_creation_input_tokens).toBeGreaterThan(700);
    expect(second.cache_read_input_tokens).toBe(first.cache_creation_input_tokens);
    expect(third.cache_read_input_tokens).toBeGreaterThan(second.cache_read_input_tokens);
    expect(third.input_tokens).toBe(0);
  });

  test("--trace shows each request and reply, with tokens and without the key", async () => {
    const api = await fakeApi("Purr.");
    const { stderr } = await chat(["hi"], { ...api, args: ["--trace"] });

    expect(stderr).toMatch(/system: You are Pickle.*user: hi.*end_turn.*assistant: Purr\./s);
    expect(stderr).toMatch(/tokens: \d+ in \(\d+ read from the cache/);
    expect(stderr).not.toContain(KEY);
  });
});

describe("an odd reply", () => {
  test("that starts with thinking shows its text, and is sent back whole", async () => {
    const api = await fakeApi([thinking(), { type: "redacted_thinking" }, text("Four.")]);
    const run = await chat(["2 + 2?", "Thanks"], api);

    expect(run.stdout).toContain("pickle> Four.");
    const types = api.requests[1].messages[1].content.map((block) => block.type);
    expect(types).toEqual(["thinking", "redacted_thinking", "text"]);
  });

  test.each([[[]], [[thinking("Hm.")]], [[text(" \n")]]])("with no text: %j", async (content) => {
    const api = await fakeApi(content);
    const run = await chat(["one", "two"], api);

    expect(run).toMatchObject({ code: 0, stdout: "pickle> ok\n", stderr: "(no answer)\n" });
    expect(api.said()).toEqual(["user: one", "user: two"]);
  });

  test.each(["drop", "end", "error"])("that breaks inside thinking by %s", async (by) => {
    const api = await fakeApi({
      content: [thinking("Hm."), text("No")],
      breakAt: "signature_delta",
      by,
    });
    const run = await chat(["one", "two"], api);

    expect(run).toMatchObject({ code: 1, stdout: "pickle> ok\n" });
    expect(run.stderr).toMatch(/^The .*127\.0\.0\.1.*[Tt]ry again.*\n$/);
    expect(api.requests[1].messages).toHaveLength(1);
  });

  test.each([
    ["max_tokens", "raise llm.max_tokens"],
    ["model_context_window_exceeded", "context window"],
    ["schema_enforcement_failed", "schema_enforcement_failed"],
    ["pause_turn", "paused"],
    ["a_reason_yet_to_come", "a_reason_yet_to_come"],
  ])("that stops with %s is explained", async (stop, explanation) => {
    const api = await fakeApi({ content: [text("Part")], stop });
    const run = await chat(["one", "two"], api);

    expect(run.stderr).toContain(explanation);
    expect(run.stdout).toBe("pickle> Part\npickle> ok\n");
  });

  test("that is a refusal does not spoil the rest of the chat", async () => {
    const details = { type: "refusal", category: null, explanation: "Not this one." };
    const api = await fakeApi("Hi.", { content: [], stop: "refusal", details });
    const run = await chat(["one", "two", "three"], api);

    expect(run.stderr).toContain("The model declined. Not this one.");
    expect(api.said()).toEqual(["user: one", "assistant: Hi.", "user: three"]);
  });
});

describe("a failed call", () => {
  test("with a wrong key says where keys go, and never shows it", async () => {
    const api = await fakeApi();
    const run = await chat(["hi"], { env: { ...api.env, ANTHROPIC_API_KEY: "sk-wrong" } });

    expect(run).toMatchObject({ code: 1, stdout: "" });
    expect(run.stderr).toMatch(/^.*401.*ANTHROPIC_API_KEY.*\n$/);
    expect(run.stderr).not.toContain("sk-wrong");
  });

  test("with an unknown model names it, and tries no other", async () => {
    const api = await fakeApi();
    const run = await chat(["hi"], { ...api, args: ["--model", "claude-nope"] });

    expect(run.stderr).toContain('the model "claude-nope"');
    expect([run.code, api.requests.length]).toEqual([1, 1]);
  });

  test.each([
    ["hangs up", (request) => request.socket.destroy(), /connection to 127.* failed.*api_base/],
    ["is a web site", (_, response) => response.end("<html></html>"), /reply from 127.* broke off/],
  ])("to a server that %s names the server", async (_, handler, message) => {
    const env = { ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: await serve(handler) };
    const run = await chat(["hi"], { env });
    expect(run.stderr).toMatch(message);
    expect(run.code).toBe(1);
  });

  test.each([
    [{ ANTHROPIC_BASE_URL: "localhost:1" }, "http:// or https://"],
    [{ ANTHROPIC_API_KEY: "sk-abc…" }, "odd character"],
  ])("with %j is not sent at all", async (env, message) => {
    const api = await fakeApi();
    const run = await chat(["hi"], { env: { ...api.env, ...env } });
    expect(run.stderr).toContain(message);
    expect(api.requests).toEqual([]);
  });

  test.each([
    [429, "Slow down", "Wait a little"],
    [529, "Overloaded", "Wait a little"],
    [402, "Unpaid", "credit"],
    [400, "Your credit balance is too low", "spend limit"],
    [400, "max_tokens: 200000 > 64000", "llm settings"],
    [403, "Forbidden", "may use"],
  ])("with status %i keeps the message for the next try", async (status, message, advice) => {
    const api = await fakeApi({ status, message });
    const run = await chat(["a long task", "try again"], api);

    expect(run.stderr).toContain(advice);
    expect(api.said()).toEqual(["user: a long task", "user: try again"]);
  });

  test("that was rejected for its content leaves that content out", async () => {
    const api = await fakeApi({ status: 400, message: "prompt is too long: 9 tokens > 8 maximum" });
    const run = await chat(["a whole book", "hi"], api);

    expect(run.stderr).toMatch(/too long.*left out/);
    expect(api.said()).toEqual(["user: hi"]);
  });
});

describe("the practice model", () => {
  test("stands in when there is no key, says so, and reports what it was sent", async () => {
    const workspace = folder();
    const run = await chat(["I like teal", "Which colour?"], { workspace });

    expect(run.stderr).toContain(`put ANTHROPIC_API_KEY in ${workspace}`);
    expect(run.stdout).toContain("[practice model] I was sent 3 messages.");
    expect(run.stdout).toContain('Earlier you said: "I like teal"');
  });

  test("is chosen by --practice even with a key", async () => {
    const api = await fakeApi();
    const run = await chat(["hi"], { ...api, args: ["--practice"] });
    expect(run.stdout).toContain("[practice model]");
    expect(api.requests).toEqual([]);
  });

  test("quotes excerpts when asked to summarise, and says so", async () => {
    const run = await chat(["Cats sleep a lot", "Summarise that"]);
    expect(run.stdout).toMatch(/cannot summarise, so here are excerpts.*\n- "Cats sleep a lot"/);
  });
});
