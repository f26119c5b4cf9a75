// Imported into the learner's files for a test run, to see what the tests or the program would hide.

import { Console } from "node:console";
import { EventEmitter } from "node:events";
import { Writable } from "node:stream";

export const probe = new EventEmitter<{ log: [string]; "not written": [Error] }>();

/** What an empty function throws. It is reported even if the program catches it. */
export class NotWritten extends Error {
  constructor(message: string) {
    super(message);
    probe.emit("not written", this);
  }
}

const stdout = new Writable({
  write(chunk, _encoding, done) {
    probe.emit("log", String(chunk).trimEnd());
    done();
  },
});
const recorder = new Console({ stdout, inspectOptions: { depth: 5 } });

/** Records each call, then passes it to the global console, on which a test may be spying. */
export const console = new Proxy(recorder, {
  get:
    (_, name: "log") =>
    (...values: unknown[]) => {
      recorder[name](...values);
      globalThis.console[name](...values);
    },
});
