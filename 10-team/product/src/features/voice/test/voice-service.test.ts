// Which server gets a recording, with which key, and what that may cost.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import * as z from "zod";
import { far, testWithTls } from "../../../../test/support/behind-proxy.ts";
import { USER } from "../../../../test/support/chats.ts";
import { doctor } from "../../../../test/support/doctor.ts";
import { fakeOpenai } from "../../../../test/support/fake-openai.ts";
import { fakeProxy } from "../../../../test/support/fake-proxy.ts";
import { folder } from "../../../../test/support/files.ts";
import { DAY } from "../../../../test/support/timed-chats.ts";
import { parseSettings } from "../../../lib/settings.ts";
import voice from "../index.ts";
import { serviceFor } from "../service.ts";
import { fakeTranscriber } from "./fake-transcriber.ts";
import { note, ogg, voiceChats } from "./voice-helpers.ts";

const lasting = (seconds, user) => ({ ...note({ bytes: ogg(seconds) }), user });

function spentIn(workspace) {
  const ledger = join(workspace, ".state/usage");
  const text = readdirSync(ledger).map((day) => readFileSync(join(ledger, day), "utf8"));
  const lines = text.join("").split("\n").filter(Boolean);
  return lines.map((line) => JSON.parse(line)).filter(({ model }) => /whisper|trans/.test(model));
}

test("the OpenAI provider needs no setting, and after /reload its key goes to no other server", async () => {
  const openai = await fakeOpenai("openai");
  const atOpenai = await fakeTranscriber({ key: openai.key });
  openai.other = async (request) => (await atOpenai.answer(request)).body;
  const { ask, speech, workspace } = await voiceChats({
    transcription: null,
    config: { llm: { provider: "openai", model: "x" } },
    env: { ...openai.env, OPENAI_BASE_URL: `${openai.url}/chat/completions` },
  });
  atOpenai.script({ body: { text: "Hello", usage: { type: "duration", seconds: 120 } } });
  expect(await ask("", note())).toBe("ok");
  expect(JSON.stringify(openai.sent("user"))).toContain("Hello");
  expect(spentIn(workspace)).toMatchObject([{ model: "gpt-transcribe", usd: 0.009 }]);

  const file = join(workspace, "config.user.yaml");
  const transcription = { api_base: `${speech.url}/audio/transcriptions` };
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), transcription }));
  speech.key = undefined;
  await ask("/reload");
  expect(await ask("", note())).toBe("ok");
  expect(speech.requests).toMatchObject([{ authorization: undefined }]);
});

test("a chat that has left OpenAI, by /agent use or by /model, sends it no recording", async () => {
  const openai = await fakeOpenai("openai");
  const atOpenai = await fakeTranscriber({ key: openai.key });
  openai.other = async (request) => (await atOpenai.answer(request)).body;
  const { ask } = await voiceChats({
    transcription: null,
    config: { llm: { provider: "openai", model: "x" } },
    files: { "agents/local/AGENT.md": "---\nllm: { provider: ollama, model: y }\n---\nBe brief." },
    env: { ...openai.env, OPENAI_BASE_URL: `${openai.url}/chat/completions` },
  });
  for (const change of ["/agent use local", "/model anthropic/claude-opus-5-6"]) {
    await ask("/agent use pickle");
    expect(await ask("", note())).toBe("ok");
    await ask(change);
    expect(await ask("", note())).toContain("not turned on");
  }
  expect(atOpenai.requests).toHaveLength(2);
});

const OPENAI = "https://api.openai.com/v1";
const GROQ = { provider: "other", api_base: "https://groq.test/v1", api_key: "groq" };
test.each([
  [{ api_key: "own" }, GROQ, `${OPENAI}/audio/transcriptions own gpt-transcribe 0.0045`],
  [{ api_base: OPENAI }, GROQ, `${OPENAI}/audio/transcriptions  gpt-transcribe 0.0045`],
  [
    { api_base: "https://groq.test/v1/", model: "m" },
    GROQ,
    "https://groq.test/v1/audio/transcriptions groq m ",
  ],
  [
    { api_base: "http://groq.test/v1" },
    GROQ,
    "http://groq.test/v1/audio/transcriptions  whisper-1 ",
  ],
  [{ model: "m" }, GROQ, undefined],
  [{}, { provider: "practice", api_base: OPENAI, api_key: "key" }, undefined],
])("the settings %j choose a server", (settings, llm, expected) => {
  const found = serviceFor(settings, llm);
  expect(found && [found.url, found.key, found.model, found.usdPerMinute].join(" ")).toBe(expected);
});

test.each([
  ["base_url: http://speech.test/v1", 'unknown key "transcription.base_url"'],
  ["api_base:", "transcription.api_base has no value"],
  [`api_base: \${EMPTY}`, "transcription.api_base"],
])("with `%s`, another server's key is not sent to OpenAI", (line, problem) => {
  const text = `transcription:\n  ${line}\n  api_key: gsk_0123456789`;
  const schema = z.object(voice.settings);
  const read = () => parseSettings(text, "config.yaml", schema, { env: { EMPTY: "" } });
  expect(read).toThrow(`config.yaml:2: ${problem}`);
});

test("a plain user has so many minutes a day, even from a server with no price", async () => {
  const first = await voiceChats({ transcription: { user_minutes: 2 } });
  const { speech, clock } = first;
  speech.script({ status: 400, body: {} }, { body: { text: "Hi", duration: 100 } });
  await first.ask("", lasting(110, USER));
  expect(await first.ask("", lasting(10, USER))).toBe("ok");
  const { ask } = await first.restart();
  expect(await ask("", lasting(30, USER))).toContain("today's allowance");
  expect(await ask("", lasting(15, USER))).toBe("ok");
  expect(await ask("", lasting(600))).toBe("ok");
  clock.advance(DAY);
  expect(await ask("", lasting(30, USER))).toBe("ok");
  expect(speech.requests).toHaveLength(5);
});

test("transcripts count against a plain user's share, and against the day's budget", async () => {
  const { ask, speech, workspace } = await voiceChats({
    transcription: { usd_per_minute: 1 },
    config: { budget: { daily_usd: 5, unattended_usd: 4 } },
  });
  speech.script("", "");
  await ask("", lasting(60, USER));
  expect(await ask("", lasting(60, USER))).toMatch(/allowance.* used up/);
  await ask("", { ...lasting(240), group: "-500" });
  expect(await ask("", { ...lasting(1), group: "-500" })).toContain("could not be transcribed");
  expect(speech.requests).toHaveLength(2);
  expect(spentIn(workspace)).toMatchObject([{ usd: 1, account: "user:test:22" }, { usd: 4 }]);
});

test("a budget in dollars is not spent on a server with no price", async () => {
  const { ask, speech } = await voiceChats({ config: { budget: { daily_usd: 5 } } });
  expect(await ask("", note())).toContain("Set transcription.usd_per_minute");
  expect(speech.requests).toEqual([]);
});

testWithTls("HTTPS_PROXY is used", async () => {
  const [proxy, speech] = [await fakeProxy(), await fakeTranscriber()];
  const { ask } = await voiceChats({
    transcription: { api_base: await far(speech.url, "speech") },
    env: { HTTPS_PROXY: proxy.url },
  });
  expect(await ask("", note())).toBe("ok");
  expect(proxy.hosts).toEqual(["speech.far.test"]);
});

test("doctor says whether voice notes are on, and only with --live sends a recording", async () => {
  const speech = await fakeTranscriber();
  async function found(transcription, ...args) {
    const workspace = folder({ "config.user.yaml": JSON.stringify({ transcription }) });
    const { checks } = await doctor({ workspace, args });
    const own = checks.filter(({ check }) => check === "voice");
    return own.map(({ status, message }) => `${status}: ${message}`).join("\n");
  }
  expect(await found({}, "--live")).toMatch(/^note: Voice notes are off\. To turn them on/);
  expect(await found(speech.settings)).toMatch(/^ok: whisper-1 at 127[\d.:]+$/);
  expect(speech.requests).toEqual([]);
  expect(await found(speech.settings, "--live")).toMatch(/ok: .* took a recording/);
  expect(await found({ api_base: speech.url }, "--live")).toMatch(/fault: .* answered 401/);
});
