// A limit that is written wrongly is applied as it was meant, or refused. It is never just dropped.

import { describe, expect, test } from "vitest";
import { chat } from "./support/brine.ts";
import { fakeApi } from "./support/fake-api.ts";
import { folder, put } from "./support/files.ts";
import { expectLostLimit, expectNotLoaded } from "./support/setup.ts";

async function start(files, args = []) {
  const api = await fakeApi();
  const run = await chat(["Hi"], { ...api, workspace: folder(files), args });
  return { ...run, api, tools: api.requests[0]?.tools?.map(({ name }) => name) ?? [] };
}
const agent = (text) => start({ "agents/pickle/AGENT.md": `${text}\nYou are Otter.\n` });
const front = (keys) => `---\n${keys}\n---`;
const READ = front("tools: read");

describe("an AGENT.md", () => {
  test.each([
    ["a title above", `# Otter\n\n${READ}`, 4],
    ["a plain title above", `Otter\n${READ}`, 3],
    ["paragraphs above", `My agent.\n\nIt reviews.\n\n${READ}`, 6],
    ["a comment above", `<!-- mine -->\n${front("name: Otter\nTools: [read, grep]")}`, 3],
    ["a code fence around", `\`\`\`markdown\n${READ}\n\`\`\``, 3],
    ["a code fence for its fence", "```yaml\ntools: read\n```", 2],
    ["dashes from a word processor", "—\ntools: read\n—", 2],
    ["TOML", '+++\ntools = ["read"]\n+++', 2],
    ["an invisible character first", `\u200b${READ}`, 2],
    ["no opening fence", "tools: read\n---", 1],
    ["no fence", "name: Otter\ntools:\n  - read\n", 2],
    ["the key below the fence", `${front("name: Otter")}\ntools: read\n`, 4],
    ["a second block", `${front("name: Otter")}\n\n${READ}`, 6],
    ["no closing fence", "---\ntools: read\n", 1],
    ...["tool", "tolos", "allowed-tools", "disallowedTools"].map((key) => [
      key,
      front(`${key}: read`),
      2,
    ]),
    ["the key under llm", front("llm:\n  thinking: low\n  tools: read"), 4],
    ["a key of the config's", front("sandbox: true"), 2],
  ])("with %s is refused, with the line", async (_name, text, line) => {
    const { code, stderr, api } = await agent(text);
    expect([code, api.requests]).toEqual([1, []]);
    expect(stderr).toContain(`AGENT.md:${line}: `);
  });

  test.each([
    ["TOOLS: Read", ["read"]],
    ...["tools:", 'tools: " "', "tools: ~", "tools: null", "tools: # read"].map((keys) => [
      keys,
      [],
    ]),
  ])("with `%s` has the tools %j", async (keys, expected) => {
    expect(await agent(front(keys))).toMatchObject({ code: 0, tools: expected });
  });

  test.each([
    "Tools: use them with care.",
    "# Otter\n\n---\n\nTools:\n- read shows a file\n\n---\nName: what you are called\n",
    `${front("name: Otter")}\n\`\`\`yaml\ntools: read\n\`\`\``,
    `${front("name: Otter")}\nAn agent's file looks like this:\n\n${READ}`,
    front("goals: many"),
    `${front("name: Otter")}\nbudget: 500\n`,
  ])("keeps prose as prose: %j", async (text) => {
    const { code, tools } = await agent(text);
    expect([code, tools.includes("write")]).toEqual([0, true]);
  });
});

test.each([
  ["skills/a/SKILL.md", front("description: A\ndisable-model-invocaton: true"), "Did you mean"],
  ["skills/a/SKILL.md", `${front("description: A")}\ndisable-model-invocation: true`, "outside"],
  ["prompts/a.md", front("disallowed-tools: bash"), "looks like a limit"],
  ["prompts/a.md", `# A\n${front("description: A")}`, "outside the front matter"],
])("%s does not load with %j", expectNotLoaded);

describe("the config", () => {
  test.each([
    "tool:\n  permissions:\n    bash: deny",
    "tools:\n  permisions:\n    bash: deny",
    "tools:\npermissions:\n  bash: deny",
    "tools:\n  permissions:\n  bash: deny",
    "tools:\n  permissions:\nbash: deny",
    "tools:\n  permissions:\n    bash:",
    "tools.permissions.bash: deny",
    "llm:\n  thinking: low\n  sandbox: true",
    "sandobx: true",
    // The feature is absent here, as in a fork that has removed it.
    "sandbox: true",
    "security:\n  sandbox: true",
    "budgte:\n  daily_usd: 1",
    "budget:\ndaily_usd: 1",
    "budget:\n  daily: 1",
    "budget:\n  daily_usd:",
    "limits:\n  model_cals: 5",
    `${[..."abcdefghijk"].map((key) => `${key}: 1`).join("\n")}\nsandbx: true`,
  ])("stops Brine, with the line, at %j", expectLostLimit);

  test("only warns of a key that limits nothing, and takes a section with nothing in it", async () => {
    const text = "tools:\n  permissions:\nbudget:\nthemes: dark\nold:\n  enabled: true";
    const { code, stderr } = await start({ "config.user.yaml": text });
    expect([code, stderr.match(/is ignored/g).length]).toEqual([0, 2]);
  });

  test("stops Brine if its limits are in a file that cannot set them", async () => {
    const misnamed = await start({ "config.yaml": "sandbox: true" });
    expect(misnamed).toMatchObject({ code: 1, stderr: expect.stringContaining("Name it") });
    const cwd = folder({ ".brine/config.yaml": "tools: { permissions: { bash: deny } }" });
    const project = await start({}, ["--cwd", cwd, "--trust"]);
    expect(project).toMatchObject({ code: 1, stderr: expect.stringContaining("cannot set tools") });
    put(cwd, { ".brine/config.yaml": "budget: { daily_usd: 1 }" });
    expect((await start({}, ["--cwd", cwd, "--trust"])).code).toBe(1);
  });
});

test.each([
  ["config.user.yaml", "llm:\n  base_url: http://models.test"],
  ["agents/pickle/AGENT.md", `${front("llm:\n  endpoint: http://models.test")}\nYou are Otter.`],
])(
  "an address under another name than api_base in %s sends nothing to the usual server",
  async (file, text) => {
    const { code, stderr, api } = await start({ [file]: text });
    expect([code, api.requests]).toEqual([1, []]);
    expect(stderr).toMatch(/unknown key "llm\.\w+".*Write api_base/);
  },
);
