import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { liveOutput } from "../src/base/shell/live-output.ts";
import { createAgentSession } from "../src/index.ts";
import { chat, eventually, terminal } from "./support/brine.ts";
import { call, fakeApi, KEY } from "./support/fake-api.ts";
import { folder } from "./support/files.ts";

const UNTIL_DONE = "until [ -e done ]; do sleep 0.01; done";

/** What is reported if a pause follows each chunk. */
function reportsOf(chunks, secrets = []) {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const reports = [];
  using live = liveOutput(secrets, (text) => reports.push(text));
  for (const chunk of chunks) {
    for (const piece of [chunk].flat()) live.write(piece);
    vi.advanceTimersByTime(200);
  }
  return reports;
}

test("a progress bar shows its latest state, and control sequences are removed", () => {
  const chunks = [
    "a\r\n 1%",
    "\r50%\r",
    "\x1b[",
    "2K\x1b[32m99%\x1b(B",
    "\n\x1b]52;c;aG",
    "k=\x07b\x07",
  ];
  expect(reportsOf(chunks)).toEqual(["a\n 1%", "a\n50%", "a\n99%", "a\n99%\nb"]);
});

test.each([
  ["plain", "QZ-12345-XJ", "QZ-12345-XJ"],
  ["highlighted", "QZ-12345-XJ", "QZ-\x1b[01;31m12345\x1b[m-XJ"],
  ["on two lines", "QZ-123\n45-XJ", "QZ-123\r\n45-XJ"],
])("no part of a secret is shown, wherever the output is split: %s", (_, secret, printed) => {
  const reports = reportsOf([...`key=${printed}.`], [secret]);
  expect(reports.join()).not.toMatch(/[QZXJ\d]/);
  expect(reports.at(-1)).toBe("key=[secret].");
});

test("the end of a secret is not shown as it scrolls out of what is kept", () => {
  const secret = "QZ".repeat(40);
  const reports = reportsOf([secret + ".".repeat(3900), ...".".repeat(300)], [secret]);
  expect(reports[0]).toContain("[secret]");
  expect(reports.join()).not.toMatch(/[QZ]/);
});

test("a flood is reported once for each pause, as its last lines", () => {
  const lines = Array.from({ length: 10_000 }, (_, number) => `${number}\n`);
  const [first, second, third] = reportsOf([lines, "x".repeat(1_000_000)]);
  expect(first).toBe(lines.slice(-20).join("").trimEnd());
  expect([second, third]).toEqual(["x".repeat(4000), undefined]);
});

test.each([[[]], [["server", "--chat"]]])(
  "the terminal %j shows a running command's last lines, and then removes them",
  async (args) => {
    const cwd = folder({ "key.txt": `${KEY}\n` });
    const command = `seq 8; cat key.txt; printf '%0200d' 0; ${UNTIL_DONE}`;
    const api = await fakeApi([call("bash", { command })], "Done.");
    const tty = await terminal({ ...api, columns: 40, args: [...args, "--yes", "--cwd", cwd] });
    tty.press("go\r");
    await eventually(tty.screen).toMatch(
      /[^\d]\n {2}│ 6\n {2}│ 7\n {2}│ 8\n {2}│ \[secret\]\n {2}│ 0+…\n/,
    );
    writeFileSync(join(cwd, "done"), "");
    await eventually(tty.screen).toMatch(/pickle> Done\.\n\nyou>$/);
    expect(await tty.screen()).not.toContain("│");
    expect(tty.raw()).not.toContain(KEY);
  },
);

test("a program is sent tool_execution_update", async () => {
  const cwd = folder();
  const args = { command: `echo one; ${UNTIL_DONE}` };
  const api = await fakeApi([call("bash", args, "c1")]);
  const config = { llm: { api_base: api.url }, tools: { permissions: { bash: "allow" } } };
  const { session } = await createAgentSession({ workspace: folder(), cwd, apiKey: KEY, config });
  onTestFinished(session.dispose);
  const updates = [];
  session.subscribe((event) => {
    if (event.type !== "tool_execution_update") return;
    updates.push(event);
    writeFileSync(join(cwd, "done"), "");
  });
  await session.prompt("go");
  const partialResult = { content: [{ type: "text", text: "one" }] };
  expect(updates).toEqual([
    { type: "tool_execution_update", toolCallId: "c1", toolName: "bash", args, partialResult },
  ]);
});

test("-p --mode json prints no updates", async () => {
  const api = await fakeApi([call("bash", { command: "echo one; sleep 0.3" })]);
  const { stdout } = await chat("", { ...api, args: ["--yes", "--mode", "json", "-p", "go"] });
  expect(stdout).toContain("tool_execution_end");
  expect(stdout).not.toContain("tool_execution_update");
});
