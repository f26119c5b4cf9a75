// Approval requests and their calls, in a conversation's record.
// Needs: api, backup
import { expect, test } from "vitest";
import { chat, eventually } from "../../../../test/support/brine.ts";
import { call, KEY } from "../../../../test/support/fake-api.ts";
import { folder } from "../../../../test/support/files.ts";
import { apiServer } from "../../api/test/http.ts";
import { lineOf, reader, storedIn } from "../../api/test/record.ts";
import { backUp, restore } from "../../backup/test/archives.ts";

const bash = (command) => [call("bash", { command })];

async function asking() {
  const run = await apiServer();
  const page = await reader(run);
  /** Returns the card, once the call waits for it. */
  async function ask(command) {
    run.api.script(bash(command));
    await page.say(`Run ${command}`);
    await eventually(states).toEqual(["pending", "asked"]);
    return page.find("approval");
  }
  const states = () => ["approval", "call"].map((kind) => page.find(kind)?.state);
  const idle = () => eventually(() => page.last().status.turn).toBeUndefined();
  return { run, page, ask, states, idle };
}

test("a card and its call show what really happened, wherever the answer came from", async () => {
  const { run, page, ask, states, idle } = await asking();
  const card = await ask("expr 40 + 2");
  const labels = ["Approve", "Reject", "Allow bash in this chat", "Always allow"];
  expect(card.buttons.map(({ label }) => label)).toEqual(labels);
  await page.post(card.buttons[0].line);
  await eventually(page.lines).toEqual([
    "message taken: Run expr 40 + 2",
    "call ok: bash",
    "approval approved: Allow bash?",
    `message taken: ${card.buttons[0].line}`,
    "reply whole: ok",
  ]);
  expect(page.find("call").output).toContain("42");

  const failing = await ask("exit 3");
  const args = ["approvals", "respond", failing.request, "--json", '{"decision":"approve"}'];
  expect((await chat([], { workspace: run.workspace, args })).stderr).toBe("");
  await run.clock.eventually(states).toEqual(["approved", "failed"]);
  await eventually(() => page.lines().at(-1)).toBe("reply whole: ok");

  const rejected = await ask("ls a");
  const { body } = await run.say(`/reject ${rejected.request} Not now`, { source: "console" });
  expect(body.content).toMatch(/^Rejected/);
  await eventually(states).toEqual(["rejected", "refused"]);
  expect(page.find("approval").outcome).toBe("Rejected. “Not now”");
  await eventually(() => run.api.requests).toHaveLength(6);
  await idle();

  await ask("ls b");
  await page.post("/stop");
  await eventually(states).toEqual(["withdrawn", "refused"]);

  await ask("ls c");
  await run.clock.eventually(states, 24 * 3600_000).toEqual(["expired", "refused"]);
});

test("a history from before the record has each approved call's outcome", async () => {
  const run = await apiServer();
  for (const [command, answer] of [
    ["echo done", "/approve"],
    ["exit 1", "/approve"],
    ["ls a", "/reject"],
    ["ls b", "/stop"],
    ["ls c"],
  ]) {
    const client = await run.connect("/ws?source=me");
    run.api.script(bash(command));
    await run.say("Go");
    if (answer) await run.say(answer);
    const replies = () => client.all("OutboundEvent").map(({ content }) => content);
    if (answer && answer !== "/stop") await eventually(replies).toContain("ok");
  }
  const calls = (await storedIn(run, "me")).filter(({ kind }) => kind === "call");
  expect(calls.map(({ state }) => state)).toEqual(["ok", "failed", "refused", "refused", "asked"]);
  expect(calls[0].output).toContain("done");
});

test("an approved call keeps its outcome when its session is left and resumed", async () => {
  const { run, page, ask } = await asking();
  const card = await ask("expr 40 + 2");
  await page.post(card.buttons[0].line);
  await eventually(() => page.lines().at(-1)).toBe("reply whole: ok");
  // This branch ends before the note that tells the session of the outcome.
  await page.say("/tree 2");
  await page.say("/clear");
  await page.say(`/resume ${card.session}`);
  expect(page.lines()).not.toContain("reply whole: ok");
  expect(page.find("call")).toMatchObject({ state: "ok", output: expect.stringMatching(/42/) });
  expect(await storedIn(run)).toEqual(page.items());
});

test("an approved call that ran during a backup is not running after the restore", async () => {
  const { run, page, ask, states } = await asking();
  await page.post((await ask("sleep 30")).buttons[0].line);
  await eventually(states).toEqual(["approved", "running"]);
  expect((await storedIn(run)).map(lineOf)).toContain("call running: bash");
  const workspace = `${folder()}/new`;
  await restore((await backUp(run.workspace)).file, workspace);
  await page.post("/stop");
  await eventually(states).toEqual(["approved", "stopped"]);

  const after = await apiServer({ workspace, clock: run.clock });
  expect((await storedIn(after)).map(lineOf)).toContain("call unknown: bash");
});

test("after a restore nothing waits, and a file can still be downloaded", async () => {
  const { run, page, ask } = await asking();
  await ask("ls");
  run.api.script(() => new Promise(() => {}));
  await page.post("Hangs");
  const files = [{ name: "a.txt", data_base64: btoa("Dill") }];
  const { body } = await page.post("Waits", { files });
  await eventually(page.lines).toContain("message taken: Hangs");
  const workspace = `${folder()}/new`;
  await restore((await backUp(run.workspace)).file, workspace);

  const after = await apiServer({ workspace, clock: run.clock });
  await after.clock
    .eventually(async () => (await storedIn(after)).map(lineOf))
    .toEqual([
      "message taken: Run ls",
      "call refused: bash",
      "approval withdrawn: Allow bash?",
      "message taken: Hangs",
      "message dropped: Waits",
    ]);
  expect((await after.http(`GET /chat/files/${body.files[0].id}`)).text).toBe("Dill");
});

test("a secret in an approved call's output is masked, also where the output is cut", async () => {
  const { page, ask, states } = await asking();
  const [start, end] = [KEY.slice(0, -4), KEY.slice(-4)];
  const card = await ask(`printf %${16 * 1024 - start.length}s | tr ' ' x; echo ${start}""${end}`);
  await page.post(card.buttons[0].line);
  await eventually(states).toEqual(["approved", "ok"]);
  expect(page.find("call").output).toContain("xxx");
  expect(page.find("call").output).not.toContain(KEY.slice(0, 10));
});
