// Approvals in a session that has read a web page.
// Needs: approvals, crons

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { call } from "../../../../test/support/fake-api.ts";
import { scene } from "../../approvals/test/approvals-helpers.ts";
import { world } from "./web-world.ts";

const bash = (command) => [call("bash", { command })];
const until = (run, read) => run.clock.eventually(read, 500);
const said = (run) => until(run, () => run.fake.texts().join("\n"));
const textIn = (run, path) => readFileSync(join(run.workspace, path), "utf8");

describe("after a page", () => {
  async function served() {
    const { settings, api, fetch, leak, visits } = await world();
    return Object.assign(await scene({ config: settings, api }), { fetch, leak, visits });
  }

  test("a skill is written once it is approved, and a later session has it", async () => {
    const run = await served();
    const content = "---\nname: dill\ndescription: How to pickle dill\n---\nUse salt.";
    run.api.script([run.fetch()]);
    await run.hold([call("write", { path: "../skills/dill/SKILL.md", content })]);
    await said(run).toMatch(/Allow write.*instruct later turns/s);
    expect(existsSync(join(run.workspace, "skills/dill"))).toBe(false);
    run.api.script("Written.");
    await run.tell("/approve");
    await said(run).toContain("Written.");
    expect(textIn(run, "skills/dill/SKILL.md")).toBe(content);

    await run.ask("/clear");
    expect(await run.use("read", { path: "../skills/dill/SKILL.md" })).toContain("Use salt.");
    expect(JSON.stringify(run.api.requests.at(-1).system)).toContain("How to pickle dill");
    expect(await run.ask("/outside")).toContain("holds no outside text");
  });

  test("an earlier grant of bash for the chat is asked for once more", async () => {
    const run = await served();
    await run.hold(bash("echo 1 >> runs"));
    run.api.script(bash("echo 2 >> runs"), [run.fetch()], bash("echo 3 >> runs"));
    await run.tell("/approve chat");
    await said(run).toMatch(/echo 3.*outside text/s);
    expect(run.runs()).toBe("1\n2\n");

    run.api.script(bash("echo 4 >> runs"), [run.fetch()], bash("echo 5 >> runs"), "Done.");
    await run.tell("/approve chat");
    await said(run).toContain("Done.");
    expect(run.runs()).toBe("1\n2\n3\n4\n5\n");
  });
});
