// The log of the terminal, scripts and the SDK. It goes only to a file, which any number of processes
// may share. A server has its own, in server/log.ts.

import { appendFileSync, mkdirSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Feature } from "../../../../src/core/feature.ts";
import { describeError } from "../../lib/errors.ts";
import { tryLockSync } from "../../lib/lock.ts";
import { MIB } from "../../lib/text.ts";
import type { App } from "../app.ts";
import { asJson, isLogged, lineFor } from "./line.ts";

const ROTATE_AT_BYTES = 32 * MIB;

export function chatLog({ options, folders, secretsOf, warn }: App): Feature {
  // With --no-session, the user wants no record of the chat.
  if (options.command === "server" || options.session === false) return {};
  const file = join(folders.logging_path, "chat.log");

  const sizeNow = () => statSync(file, { throwIfNoEntry: false })?.size;

  function rotate(): void {
    let unlock: (() => void) | undefined;
    try {
      unlock = tryLockSync(`${file}.lock`, 0);
      // Another process may have just rotated it. Its new file must not replace the old one.
      if (unlock && (sizeNow() ?? 0) >= ROTATE_AT_BYTES) renameSync(file, `${file}.1`);
    } catch (error) {
      warn(`${file} is full, and could not be rotated. ${describeError(error)}`);
    } finally {
      unlock?.();
    }
  }

  function append(text: string): void {
    const size = sizeNow();
    if (size === undefined) mkdirSync(folders.logging_path, { recursive: true, mode: 0o700 });
    else if (size >= ROTATE_AT_BYTES) rotate();
    appendFileSync(file, `${text}\n`, { mode: 0o600 });
  }

  return {
    operationEnded(operation) {
      if (!isLogged(operation)) return;
      try {
        append(asJson(lineFor(operation, secretsOf())));
      } catch (error) {
        warn(`The log is not being written. ${describeError(error)}`);
      }
    },
  };
}
