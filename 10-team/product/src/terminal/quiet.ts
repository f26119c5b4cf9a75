// A stand-in for `process`, so that Brine leaves the streams and signals of its host alone.
import { EventEmitter } from "node:events";
import { Readable, Writable } from "node:stream";
import type { Host } from "../lib/host.ts";
import { Terminal } from "./terminal.ts";

/** Has no input and no signals. Stdout is discarded, and warnings go to the real stderr. */
export function quietHost(real: Pick<Host, "env" | "stderr" | "cwd">): Host {
  return Object.assign(new EventEmitter(), {
    argv: [],
    env: real.env,
    stdin: Readable.from([]),
    stdout: new Writable({ write: (_chunk, _encoding, done) => done() }),
    stderr: real.stderr,
    cwd: () => real.cwd(),
    kill() {},
    exit() {},
  });
}

export function quietTerminal(real: Pick<Host, "env" | "stderr" | "cwd">): Terminal {
  return new Terminal(quietHost(real));
}
