import { Writable } from "node:stream";
import type { Output } from "../lib/host.ts";

/** Inquirer closes its output stream after each prompt, so each gets a new one, over the screen. */
export function inquirerOutput(screen: Output, columns?: number, rows?: number): Writable {
  const output = new Writable({
    write(chunk, _encoding, done) {
      screen.write(chunk);
      done();
    },
  });
  return Object.assign(output, { isTTY: true, columns, rows });
}
