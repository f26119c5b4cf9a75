// Consent, jobs, stopping, undo and outside text, where they meet. All settings are the defaults.
// Needs: approvals, crons, team, undo, web
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { COMMAND, scene } from "../src/features/approvals/test/approvals-helpers.ts";
import { cron, DAY, HOUR } from "../src/features/crons/test/jobs.ts";
import { teamApi } from "../src/features/team/test/team.ts";
import { eventually } from "./support/brine.ts";
import { heldReply } from "./support/chats.ts";
import { call } from "./support/fake-api.ts";
import { world } from "./support/outside.ts";
import { isRunning } from "./support/process.ts";

const bash = (command) => [call("bash", { command })];
const job = { "crons/tea/CRON.md": cron("every: 1h", "Brew the tea.") };
const until = (run, read) => run.clock.eventually(read, 500);
const said = (run) => until(run, () => run.fake.texts().join("\n"));
const textIn = (run, path) => readFileSync(join(run.workspace, path), "utf8");

async function expectWithdrawn(run, reason) {
  await said(run).toMatch(new RegExp(`Withdrawn, and not run.*${reason}`));
  expect(run.fake.sent.filter(({ buttons }) => buttons)).toEqual([]);
  expect(await run.inbox.list()).toEqual([]);
  expect(await run.ask("/approve")).toContain("No request is waiting");
  await run.pass(0);
  expect(run.runs()).toBe("");
}

describe.each([
  ["with a tool", (run) => run.use("cron_remove", { id: "tea" })],
  ["by hand", (run) => rmSync(join(run.workspace, "crons/tea"), { recursive: true })],
])("deleting a job %s", (_, remove) => {
  async function started(reply) {
    const run = await scene({ files: job });
    await run.pass(0);
    run.api.script(reply);
    run.clock.advance(HOUR);
    await until(run, () => run.api.requests.length).toBe(1);
    return run;
  }

  test("stops its running turn", async () => {
    const run = await started(heldReply());
    expect(await run.ask("/running")).toContain("A run of the job tea");
    await remove(run);
    await until(run, () => run.runsOf("tea").at(-1)?.status).toBe("stopped");
    await eventually(() => run.ask("/running")).toBe("Nothing is running.");
  });

  test("withdraws its open request", async () => {
    const run = await started([call("bash", COMMAND)]);
    await said(run).toContain("Allow bash");
    await remove(run);
    await expectWithdrawn(run, "deleted");
    expect(run.runsOf("tea").at(-1).status).toBe("stopped");
  });
});

test("/team stop withdraws a teammate's request", async () => {
  const spawn = call("team_spawn", { name: "ann", prompt: "Begin." });
  const run = await scene({
    api: await teamApi({ lead: [[spawn]], ann: [[call("bash", COMMAND)]] }),
  });
  await run.tell("Go");
  await said(run).toContain("Allow bash");
  await run.tell("/team stop");
  await expectWithdrawn(run, "ann has been stopped");
});

test("/running lists an approved call, and /stop ends it", async () => {
  const run = await scene();
  await run.hold(bash("echo $$ > draft; mv draft pid; sleep 100"));
  await run.tell("/approve");
  await until(run, () => existsSync(join(run.workspace, "files/pid"))).toBe(true);
  expect(await run.ask("/running")).toMatch(/approved bash.*sleep 100/i);
  expect(await run.ask("/stop")).toMatch(/Stopped:.*approved bash/is);
  await eventually(() => isRunning(textIn(run, "files/pid").trim())).toBe(false);
  expect(await run.woken()).toContain("stopped by the user");
  await eventually(() => run.ask("/running")).toBe("Nothing is running.");
});

test("one /undo puts back what a turn changed, before and by its approved commands", async () => {
  const run = await scene({ files: { "files/list.txt": "dill\n" } });
  run.api.script([call("write", { path: "plan.txt", content: "Salt." })]);
  await run.hold(bash("echo salt > list.txt"));
  run.api.script(bash("touch new.txt"), "Changed.");
  await run.tell("/approve");
  await said(run).toContain("command: touch new.txt");
  await run.tell("/approve");
  await said(run).toContain("Changed.");
  expect(await run.ask("/diff")).toMatch(/-dill\n\+salt/);
  expect(await run.ask("/undo")).toMatch(/list\.txt.*new\.txt.*plan\.txt/s);
  expect(textIn(run, "files/list.txt")).toBe("dill\n");
  expect(existsSync(join(run.workspace, "files/new.txt"))).toBe(false);
});

test("with the daily allowance spent, a job sends its words, and runs the next day", async () => {
  const none = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  const line = { version: 1, time: "", session: "", model: "m", ...none, account: "jobs", usd: 5 };
  const run = await scene({
    files: {
      ".state/usage/2031-01-02.jsonl": `${JSON.stringify(line)}\n`,
      "crons/tea/CRON.md": cron('at: "2031-01-02T13:00Z"', "Brew the tea."),
      "crons/pills/CRON.md": cron('at: "2031-01-02T13:00Z"\nreminder: true', "Take the pills."),
    },
  });
  await run.pass(0);
  await run.fire("tea", HOUR);
  await said(run).toMatch(/allowance.*tried again.*Brew the tea/s);
  await said(run).toContain("Take the pills.");
  expect(run.api.requests).toEqual([]);

  run.api.script("Brewed.");
  for (let hour = 0; hour < DAY / HOUR / 2; hour++) await run.pass(HOUR);
  await said(run).toContain("Brewed.");
  expect(run.fake.texts().filter((text) => text.includes("Brew the tea"))).toHaveLength(1);
});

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
