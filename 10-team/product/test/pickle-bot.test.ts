// A workspace that is laid out and configured as pickle-bot 1.0.5 leaves one.
// Needs: crons, memory, telegram, web
// Runs with every feature that there is.
import { expect, test } from "vitest";
import { fakeTelegram } from "../src/features/telegram/test/fake-telegram.ts";
import { chat, eventually } from "./support/brine.ts";
import { doctor } from "./support/doctor.ts";
import { fakeOpenai } from "./support/fake-openai.ts";
import { folder } from "./support/files.ts";
import { server } from "./support/server.ts";
import { snapshot } from "./support/snapshot.ts";

const SESSION = "3f2b8c1e-5d4a-4e6f-9a7b-0c1d2e3f4a5b";
const TIME = "2026-03-01T09:30:00.123456";
const SOURCE = "platform-telegram:11:11";

async function pickleBot({ model = "zai/glm-5", allowed = "\n    - '11'", on = true } = {}) {
  const [api, telegram] = [await fakeOpenai("zai"), await fakeTelegram()];
  const index = { id: SESSION, agent_id: "pickle", source: SOURCE, title: "Hi", message_count: 1 };
  const files = {
    // Only the three addresses are not its own: they lead to the fakes.
    "config.user.yaml": `api: {}
channels:
  default_platform: telegram
  enabled: ${on}
  telegram:
    allowed_user_ids: ${allowed}
    api_root: ${telegram.settings.api_root}
    bot_token: ${telegram.settings.bot_token}
    enabled: true
default_agent: pickle
event_path: .event
llm:
  api_base: ${api.url}
  api_key: ${api.key}
  max_tokens: 2048
  model: ${model}
  provider: z_ai
  temperature: 0.7
webread:
  provider: crawl4ai
websearch:
  api_base: ${api.url}
  api_key: brave-key
  provider: brave
`,
    "config.runtime.yaml": `default_delivery_source: ${SOURCE}
routing:
  bindings:
  - agent: cookie
    value: platform-telegram:11:.*
sources:
  ${SOURCE}:
    session_id: ${SESSION}
`,
    "AGENTS.md": "Hand notes to cookie.",
    "BOOTSTRAP.md": "Notes are in {{memories_path}}.",
    "agents/pickle/AGENT.md":
      "---\nname: Pickle\nallow_skills: true\nllm:\n  temperature: 0.7\n  max_tokens: 4096\n---\nBe a cat.",
    "agents/pickle/SOUL.md": "Purr.",
    "agents/cookie/AGENT.md": "---\nname: Cookie\nllm:\n  temperature: 0.3\n---\nKeep notes.",
    "skills/cron-ops/SKILL.md": "---\nname: Cron Ops\ndescription: Jobs\n---\nSee {{crons_path}}.",
    "skills/skill-creator/SKILL.md": "---\nname: skill-creator\ndescription: Skills\n---\nRun it.",
    "skills/skill-creator/scripts/init_skill.py": "",
    "crons/news/CRON.md":
      "---\nname: News\ndescription: Daily\nagent: pickle\nschedule: '0 9 * * *'\none_off: false\n---\nGo.",
    "memories/topics/food.md": "# Food\n\nThe user likes gherkins.",
    ".history/index.jsonl": `${JSON.stringify({ ...index, created_at: TIME, updated_at: TIME })}\n`,
    [`.history/sessions/${SESSION}.jsonl`]: `{"timestamp":"${TIME}","role":"user","content":"Hi"}\n`,
    [`.event/pending/1772357400.5_${SESSION}.json`]: '{"type":"OutboundEvent","content":"Hello"}',
    ".logs/picklebot.log": "",
  };
  const workspace = folder(files);
  function expectUnedited() {
    const now = snapshot(workspace);
    for (const [name, content] of Object.entries(files)) expect(now[name].at(-1)).toBe(content);
  }
  return { workspace, api, telegram, expectUnedited };
}

test("opens in a chat, with its model, its agent and its notes", async () => {
  const { workspace, api, expectUnedited } = await pickleBot();
  const run = await chat(["Do I like gherkins?"], { workspace });

  expect(run.code).toBe(0);
  expect(run.stderr).not.toContain("Warning");
  expect(api.requests[0]).toMatchObject({ model: "glm-5", max_tokens: 4096, temperature: 0.7 });
  expect(api.sent("system", 0)[0].content).toMatch(/Be a cat.*Purr.*Notes are in \//s);
  expect(JSON.stringify(api.sent("user", 0))).toContain("The user likes gherkins");
  expect(await chat([], { workspace, args: ["sessions"] })).toMatchObject({ code: 0 });
  expectUnedited();
});

test("opens in a server, with its users and its bindings", async () => {
  const { workspace, api, telegram, expectUnedited } = await pickleBot();
  const run = await server({ workspace });
  await eventually(() => run.stderr).toContain("telegram is up");
  telegram.hear({ user: "11", text: "Hello" });

  await run.clock.eventually(() => telegram.texts("11")).toEqual(["ok"]);
  expect(api.sent("system", 0)[0].content).toContain("Keep notes.");
  expect(await run.stop()).toBe(0);
  expectUnedited();
});

test("doctor finds no fault in it, and lists what differs", async () => {
  const { workspace } = await pickleBot({ model: "gemini/pro", allowed: "[]" });
  const before = snapshot(workspace);
  const run = await doctor({ workspace });

  expect(run.of("fault")).toEqual([]);
  const listed = [...run.of("note"), ...run.of("warning")].filter((line) => /^pickle/.test(line));
  const differences = ["admits nobody", "event_path", "sources", "brine import", "brine token"];
  for (const difference of [...differences, "will not be sent", "chose the vendor", "load_skill"]) {
    expect(listed.join("\n")).toContain(difference);
  }
  expect(snapshot(workspace)).toEqual(before);
});

test("doctor finds no fault in it when its channels are off", async () => {
  const run = await doctor({ workspace: (await pickleBot({ on: false })).workspace });
  expect(run.of("fault")).toEqual([]);
});
