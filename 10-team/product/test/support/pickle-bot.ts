// A workspace that is laid out and configured as pickle-bot 1.0.5 leaves one.
import { expect } from "vitest";
import { doctor } from "./doctor.ts";
import { fakeOpenai } from "./fake-openai.ts";
import { folder } from "./files.ts";
import { snapshot } from "./snapshot.ts";

const SESSION = "3f2b8c1e-5d4a-4e6f-9a7b-0c1d2e3f4a5b";
const TIME = "2026-03-01T09:30:00.123456";

/** `platform` is a fake chat platform. */
export async function pickleBot(
  platform,
  { model = "zai/glm-5", allowed = ["11"], on = true } = {},
) {
  const api = await fakeOpenai("zai");
  const source = `platform-${platform.name}:11:11`;
  const section = { ...platform.settings, allowed_user_ids: allowed, enabled: true };
  const index = { id: SESSION, agent_id: "pickle", source, title: "Hi", message_count: 1 };
  const files = {
    "config.user.yaml": `channels:
  default_platform: ${platform.name}
  enabled: ${on}
  ${platform.name}: ${JSON.stringify(section)}
default_agent: pickle
event_path: .event
llm:
  api_base: ${api.url}
  api_key: ${api.key}
  max_tokens: 2048
  model: ${model}
  provider: z_ai
  temperature: 0.7
`,
    "config.runtime.yaml": `default_delivery_source: ${source}
routing:
  bindings:
  - agent: cookie
    value: platform-${platform.name}:11:.*
sources:
  ${source}:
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
  return { workspace, api, expectUnedited };
}

/** What `doctor` says is different, in a small workspace of pickle-bot's with this config. */
export async function pickleBotNotes(config = "", files = {}) {
  const workspace = folder({ "config.user.yaml": `event_path: .event\n${config}`, ...files });
  const { checks } = await doctor({ workspace });
  expect(checks).toContainEqual(expect.objectContaining({ check: "config", status: "ok" }));
  return checks.flatMap(({ check, message }) => (check === "pickle-bot" ? message : [])).join("\n");
}
