// The server's log: a line for each thing that happens, on the terminal and in rotating files.
import { mkdirSync } from "node:fs";
import { asJson, inWords, isLogged, type Logged, lineFor } from "../base/log/line.ts";
import type { Operation } from "../core/operations.ts";
import { describeError } from "../lib/errors.ts";
import { redact } from "../lib/secrets.ts";
import { printable } from "../lib/text.ts";
import type { Screen } from "../terminal/screen.ts";

const REOPEN_MS = 10_000;

export type Log = Awaited<ReturnType<typeof openLog>>;

interface Options {
  folder: string;
  screen: Screen;
  secrets(): string[];
  now(): Date;
  /** How an operation's line is shown on stderr. The file always has JSON. */
  shown: "json" | "words" | "hidden";
}

export async function openLog({ folder, screen, secrets, now, shown }: Options) {
  const { createStream } = await import("rotating-file-stream");
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  function open() {
    const stream = createStream("brine.log", { path: folder, size: "32M", rotate: 3, mode: 0o600 });
    // The library's types leave out the events that it has from being a stream.
    (stream as NodeJS.EventEmitter).on("error", (error) => {
      brokeAt = now().getTime();
      screen.warn(`The log is not being written. ${describeError(error)}`);
    });
    return stream;
  }

  let brokeAt: number | undefined;
  let file = open();

  const scrub = (text: string) => redact(text, secrets());
  /** One line, so that a sender's name cannot forge a log entry. */
  const lineOf = (text: string) => printable(scrub(text)).replaceAll("\n", " ");

  function write(line: string): void {
    // A stream ends at its first error, such as a full disk, so a new one is needed.
    if (brokeAt !== undefined && now().getTime() - brokeAt >= REOPEN_MS) {
      brokeAt = undefined;
      file = open();
    }
    if (file.writable) file.write(`${line}\n`);
  }

  function store(level: string, line: string): void {
    write(`${now().toISOString()} ${level.padEnd(5)} ${line}`);
  }
  screen.onWarning = (text) => store("warn", lineOf(text));

  const withTime = (line: string) => `${now().toTimeString().slice(0, 8)} ${line}`;

  const ended: Logged[] = [];

  /** A busy server ends many operations at once, and logs them with one write. */
  function operationEnded(operation: Operation): void {
    if (!isLogged(operation) || ended.push(operation) > 1) return;
    setImmediate(() => Promise.try(flush).catch((error) => screen.error(error)));
  }

  function flush(): void {
    if (ended.length === 0) return;
    const [batch, known] = [ended.splice(0), secrets()];
    const lines = batch.map((operation) => lineFor(operation, known));
    const json = lines.map(asJson).join("\n");
    if (shown === "json") screen.note(json);
    if (shown === "words") screen.note(lines.map((line) => withTime(inWords(line))).join("\n"));
    write(json);
  }

  async function close(): Promise<void> {
    flush();
    if (file.writable) await new Promise((resolve) => file.end(resolve));
  }

  function writer(level: string, colour: Parameters<Screen["note"]>[1]) {
    return (text: string): void => {
      flush();
      const line = lineOf(text);
      screen.note(withTime(line), colour);
      store(level, line);
    };
  }

  return {
    info: writer("info", "muted"),
    warn: writer("warn", "warning"),
    error: writer("error", "error"),
    operationEnded,
    /** Takes the secrets out of text that is going somewhere else. */
    scrub,
    close,
  };
}
