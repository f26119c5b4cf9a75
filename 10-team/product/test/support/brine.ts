// Runs the whole program inside the test's process, behind a pipe or an emulated terminal.

import { EventEmitter } from "node:events";
import { PassThrough, Writable } from "node:stream";
import { setTimeout } from "node:timers/promises";
import xterm from "@xterm/headless";
import { expect, onTestFinished } from "vitest";
import { main } from "../../src/main.ts";
import { definitionsForTest } from "./definitions.ts";
import { folder } from "./files.ts";

const POLL_MS = 5;

export const KEYS = { enter: "\r", up: "\x1b[A", left: "\x1b[D", ctrlC: "\x03", ctrlD: "\x04" };

/** Retries until `read()` meets the expectation: `await eventually(read).toBe(1)`. */
export function eventually(read) {
  let last = {};
  // A failed assertion is slow, so a string, number or the like is judged only when it has changed.
  async function next({ signal }) {
    let value = await read();
    while (value === last && Object(value) !== value && !signal.aborted) {
      await setTimeout(POLL_MS);
      value = await read();
    }
    last = value;
    return value;
  }
  return expect.poll(next, { interval: POLL_MS, timeout: 30_000 });
}

/** Calls are retried only in a test that gives its own `sleep`, so that none really waits. */
function launch(
  {
    args = [],
    env = {},
    workspace = folder(),
    cwd = workspace,
    now,
    sleep,
    definitions = definitionsForTest(),
  },
  streams,
) {
  const host = Object.assign(new EventEmitter(), streams, {
    argv: ["node", "brine", ...args, ...(sleep ? [] : ["--no-retry"])],
    env: { PATH: process.env.PATH, BRINE_WORKSPACE: workspace, BRINE_API_PORT: "off", ...env },
    cwd: () => cwd,
    now,
    sleep,
  });
  return { host, workspace, exit: main(host, definitions) };
}

export function sink(onText, traits = {}) {
  function write(chunk, _encoding, done) {
    onText(String(chunk));
    done();
  }
  return Object.assign(new Writable({ write }), traits);
}

/** Starts Brine with pipes for its streams. `stdout` and `stderr` fill as it runs. */
export function piped(options = {}) {
  const run = { stdout: "", stderr: "", stdin: new PassThrough() };
  const stdout = sink((text) => {
    run.stdout += text;
  });
  const stderr = sink((text) => {
    run.stderr += text;
  });
  return Object.assign(run, launch(options, { stdin: run.stdin, stdout, stderr }));
}

/** Pipes in some lines, or raw input, and waits for Brine to finish. */
export async function chat(input, options = {}) {
  const run = piped(options);
  run.stdin.end(Array.isArray(input) ? input.map((line) => `${line}\n`).join("") : input);
  const code = await run.exit;
  return { ...run, code };
}

/** Starts Brine on an emulated terminal, and waits until its last line matches `first`. */
export async function terminal({ columns = 200, rows = 50, first = /^you>/, ...options } = {}) {
  const emulator = new xterm.Terminal({
    cols: columns,
    rows,
    convertEol: true,
    allowProposedApi: true,
  });
  const stdin = Object.assign(new PassThrough(), { isTTY: true, setRawMode() {} });
  let raw = "";
  const output = sink(
    (text) => {
      raw += text;
      emulator.write(text);
    },
    { isTTY: true, columns, rows },
  );
  const run = launch(options, { stdin, stdout: output, stderr: output });
  onTestFinished(async () => {
    run.host.emit("SIGINT");
    stdin.end();
    await run.exit;
  });

  /** What is on the screen and in its scrollback, with wrapped lines joined again. */
  async function screen() {
    await new Promise((resolve) => setImmediate(() => emulator.write("", resolve)));
    const buffer = emulator.buffer.active;
    let text = "";
    for (let row = 0; row < buffer.length; row++) {
      const line = buffer.getLine(row);
      text += (line.isWrapped ? "" : "\n") + line.translateToString(true);
    }
    return text.replace(/ +$/gm, "").trim();
  }
  const lastLine = async () => (await screen()).split("\n").at(-1);

  /** Types a line and waits for what comes of it: the next prompt, unless `next` says otherwise. */
  async function say(line, next = /^you>$/) {
    const before = await screen();
    stdin.write(line + KEYS.enter);
    await eventually(screen).not.toBe(before);
    await eventually(lastLine).toMatch(next);
  }

  await eventually(lastLine).toMatch(first);
  return { ...run, screen, lastLine, say, press: (keys) => stdin.write(keys), raw: () => raw };
}
