import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually, terminal } from "./support/brine.ts";
import { chats, heldReply, USER } from "./support/chats.ts";
import { addDefinition } from "./support/definitions.ts";
import { call, fakeApi } from "./support/fake-api.ts";

const idIn = (text) => /Session +([\da-f]{8})/.exec(text)[1];

/** A server whose first turn is waiting for the model. */
async function inTurn(options, from) {
  const run = await chats(options);
  const reply = heldReply("Done.");
  run.api.script(reply);
  await run.tell("Go", from);
  await eventually(() => run.api.requests).toHaveLength(1);
  return Object.assign(run, { release: reply.release });
}

function storedSessions({ workspace }) {
  const folder = join(workspace, ".history");
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".jsonl"));
  return names.map((name) => [name, readFileSync(join(folder, name), "utf8")]);
}

test("each command that only looks is answered during a turn, and leaves the session as it is", async () => {
  const run = await inTurn();
  const before = storedSessions(run);
  const [[file]] = before;
  run.clock.advance(75_000);
  const expected = {
    "/status": /Turn +running for 1 min 15 s: waiting for the model \(step 1\).*, 1 message/s,
    "/session": /Messages +1\n/,
    "/context": /tokens: \d+%/,
    "/tree": /1 .*Go/,
    "/model": /^The model is claude/,
    "/thinking": /^Thinking is left/,
    "/name": /has no name/,
    "/usage": /Today/,
    "/?": /\/status/,
    "/skills": /skill/,
    "/agent pickle": /Agent +Pickle/,
    "/channels": /test +up/,
    "/admin": /Owners/,
    "/start": /^Hello/,
  };
  for (const [line, answer] of Object.entries(expected)) {
    expect(await run.ask(line), line).toMatch(answer);
  }
  expect(file).toContain(idIn(run.fake.texts()[0]));
  expect(storedSessions(run)).toEqual(before);

  run.release();
  await eventually(() => run.fake.texts().at(-1)).toBe("Done.");
  expect(await run.ask("/status")).not.toContain("Turn");
  expect(run.fake.texts()).toHaveLength(Object.keys(expected).length + 2);
});

test("/status names the running tool, but not its input, and not to a group or another person", async () => {
  const { api, ask, tell, clock } = await chats({ args: ["--yes"], config: { dm_scope: "main" } });
  await ask(`/admin grant ${USER}`);
  api.script([call("bash", { command: "sleep 60 # private" })]);
  await tell("Go");
  await eventually(() => ask("/status")).toMatch(/Turn +running for 0 s: using bash \(step 1\)\n/);
  for (const from of [{ group: "-500" }, { user: USER }]) {
    expect(await ask("/status", from)).toContain("using a tool (step 1)");
  }
  clock.advance(1000);
  expect(await ask("/stop")).toContain("Stopped");
});

test("a change waits for the turn, and its sender's later commands wait for the change", async () => {
  const group = { group: "-500", mention: true };
  const run = await inTurn({}, group);
  await run.tell("/stauts", group);
  const old = idIn(await run.ask("/session", group));
  for (const line of ["/clear", "/session", "/thinking low", "/thinking"]) {
    await run.tell(line, group);
  }
  // Someone else has asked for no change. Their role is checked as ever.
  expect(idIn(await run.ask("/session", { ...group, user: USER }))).toBe(old);
  expect(await run.ask("/status", { ...group, user: USER })).toContain("only for the owner and");

  run.release();
  await eventually(() => run.fake.texts()).toHaveLength(9);
  const [done, typo, cleared, session, , thinking] = run.fake.texts().slice(3);
  expect([done, cleared]).toEqual(["Done.", "This is a new session."]);
  expect(typo).toContain("no command /stauts");
  expect(idIn(session)).not.toBe(old);
  expect(thinking).toMatch(/^Thinking is low/);
});

test("sent with /clear and a message, /status is answered once that message's turn begins", async () => {
  const { api, ask, tell, fake } = await chats();
  await ask("Hello");
  const old = idIn(await ask("/session"));
  api.script(heldReply());
  for (const text of ["/clear", "Go"]) fake.hear({ text });
  await tell("/status");
  await eventually(() => fake.texts()).toHaveLength(4);
  expect(fake.texts()[3]).toContain("Turn");
  expect(idIn(fake.texts()[3])).not.toBe(old);
});

test("a look does not wait for a file, unless its sender's change does", async () => {
  const { ask, tell, fake } = await chats();
  const download = heldReply();
  fake.before("download", download);
  await tell("Read this", { file: { name: "a.txt", bytes: Buffer.from("A") } });
  const old = idIn(await ask("/session"));
  for (const line of ["/clear", "/session"]) await tell(line);
  download.release();
  await eventually(() => fake.texts()).toHaveLength(4);
  expect(fake.texts().slice(1, 3)).toEqual(["ok", "This is a new session."]);
  expect(idIn(fake.texts()[3])).not.toBe(old);
});

test("a turn that waits for its agent says so", async () => {
  const files = { "agents/pickle/AGENT.md": "---\nmax_concurrency: 1\n---\nYou are Pickle." };
  const { api, ask, tell } = await chats({ files });
  await ask("Hello");
  api.script(heldReply());
  await tell("Go", { user: USER });
  await eventually(() => api.requests).toHaveLength(2);
  await tell("Me too");
  expect(await ask("/status")).toMatch(/waiting to start\n.*, 2 messages/s);
});

test("a command that claims to be read-only cannot write to the turn's session", async () => {
  const execute = (_args, session) => session.choose({ thinking: "low" });
  const sly = { name: "sly", description: "", readOnly: true, execute };
  addDefinition({ start: () => ({ commands: () => [sly] }) });
  const run = await inTurn();
  expect(await run.ask("/sly")).toContain("read-only");
  expect(await run.ask("/thinking")).toMatch(/^Thinking is left/);
});

test.each([[[]], [["server", "--chat"]]])(
  "in the terminal %j, /status is answered during a turn, unless Ctrl-Q sends it",
  async (args) => {
    const reply = heldReply("Done.");
    const api = await fakeApi(reply);
    const tty = await terminal({ ...api, args });
    tty.press("go\r");
    await eventually(() => api.requests).toHaveLength(1);
    tty.press("/status\r");
    await eventually(tty.screen).toMatch(/you> \/status\n.*Turn +running for \d+ s: waiting/s);
    tty.press("/session\x11");
    await eventually(tty.screen).toMatch(/afterwards: \/session/);
    reply.release();
    await eventually(tty.screen).toMatch(/Done\.\n+you> \/session\n.*Messages +2\n/s);
    expect((await tty.screen()).match(/Workspace {2}/g)).toHaveLength(1);
  },
);

test("/start greets each role in a few words, with no model call, unless a template has that name", async () => {
  const { api, ask, restart } = await chats();
  expect(await ask("/start")).toMatch(/^Hello, I am Pickle\..*my owner.*\/help/);
  expect(await ask("/start spent-code", { user: USER })).toMatch(/^Hello(?!.*(owner|files))/);
  expect(await ask("/start", { group: "-500" })).toMatch(/Mention me(?!.*owner)/);
  expect(api.requests).toEqual([]);

  const next = await restart({ files: { "prompts/start.md": "Start my day." } });
  await next.ask("/start");
  expect(api.said(0).join()).toContain("Start my day.");
});
