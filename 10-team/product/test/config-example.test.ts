// config.example.yaml, which is joined from the base's part and each feature's.
// Runs with every feature that there is.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { settingsOf } from "../src/base/settings.ts";
import { CONFIG_LIMITS } from "../src/config/limit-settings.ts";
import { parseSettings } from "../src/lib/settings.ts";
import { chat } from "./support/brine.ts";
import { definitionsForTest } from "./support/definitions.ts";
import { doctor } from "./support/doctor.ts";
import { fakeApi } from "./support/fake-api.ts";
import { put } from "./support/files.ts";
import { CONFIG, init, read } from "./support/setup.ts";
import { snapshot } from "./support/snapshot.ts";

async function newWorkspace() {
  const { workspace } = await init(["--thinking", "low"]);
  return { workspace, example: read(workspace, "config.example.yaml") };
}

test("a copy of it starts with no warning, and passes `doctor`, which writes nothing", async () => {
  const { workspace, example } = await newWorkspace();
  put(workspace, { [CONFIG]: example });
  const { env } = await fakeApi();
  expect(await chat(["hi"], { workspace, env })).toMatchObject({ code: 0, stderr: "" });
  const before = snapshot(workspace);
  const run = await doctor({ workspace, env });
  expect([...run.of("fault"), ...run.of("warning")]).toEqual([]);
  expect(snapshot(workspace)).toEqual(before);
});

test("it is valid with every setting uncommented", async () => {
  const { example } = await newWorkspace();
  const uncommented = example.replace(/^( *)# (?= *([a-z_-]+:( |$)|"bash|- \{))/gm, "$1");
  expect(uncommented).toMatch(/^channels:/m);

  const warnings = [];
  const env = new Proxy(
    {},
    { get: (_, name) => (/URL$/.test(name) ? "postgres://db/brine" : "x") },
  );
  const reading = { env, warn: (text) => warnings.push(text), limitKeys: CONFIG_LIMITS };
  const config = parseSettings(uncommented, CONFIG, settingsOf(definitionsForTest()), reading);
  expect(warnings).toEqual([]);
  expect(config.budget.daily_usd).toBe(5);
});

test("each feature's section follows a blank line", async () => {
  const { example } = await newWorkspace();
  const parts = definitionsForTest().flatMap(({ defaults, channel }) => {
    const hasPart = defaults && existsSync(join(defaults, "config.example.yaml"));
    return hasPart && !channel ? read(defaults, "config.example.yaml").trim() : [];
  });
  for (const part of parts) expect(`\n\n${example}`).toContain(`\n\n${part}`);
});
