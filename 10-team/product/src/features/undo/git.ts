// A private, bare git repository that stores file contents. Git never sees the working folder, so
// none of the user's index, hooks, filters, attributes or line-end settings apply.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { buffer, text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { createFile } from "../../lib/atomic.ts";
import type { Env } from "../../lib/env.ts";
import { errorCode } from "../../lib/errors.ts";
import { excerpt } from "../../lib/text.ts";

export class NoGit extends Error {}

export function repository(folder: string, { PATH, Path, SystemRoot }: Env) {
  // Nothing else is inherited, so no GIT_* variable can redirect it.
  const env = {
    PATH: PATH ?? Path,
    SystemRoot,
    GIT_DIR: folder,
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_CONFIG_GLOBAL: devNull,
    LC_ALL: "C",
  };

  async function git(args: string[], input: Iterable<Buffer> | AsyncIterable<Buffer>) {
    const words = ["--bare", "-c", "core.compression=1", ...args];
    const child = spawn("git", words, { cwd: folder, env, windowsHide: true });
    await once(child, "spawn").catch((error) => {
      throw errorCode(error) === "ENOENT" && existsSync(folder) ? new NoGit() : error;
    });
    const [[code], output, errors, failure] = await Promise.all([
      once(child, "close"),
      buffer(child.stdout),
      text(child.stderr),
      pipeline(input, child.stdin).catch((error) => error),
    ]);
    // If git exited first, its own message is more useful than a broken pipe.
    if (failure && (code === 0 || !errorCode(failure))) throw failure;
    if (code !== 0) throw new Error(`git ${args[0]} failed: ${excerpt(errors, 200)}`);
    return output;
  }

  /** These files are all that git needs. Unlike `git init`, this is safe in two processes at once. */
  function create(): void {
    for (const name of ["objects", "refs"]) {
      mkdirSync(join(folder, name), { recursive: true, mode: 0o700 });
    }
    if (!existsSync(join(folder, "HEAD")))
      createFile(join(folder, "HEAD"), "ref: refs/heads/main\n");
  }

  async function store(contents: AsyncIterable<Buffer>): Promise<void> {
    async function* commands() {
      for await (const bytes of contents) {
        yield Buffer.concat([Buffer.from(`blob\ndata ${bytes.length}\n`), bytes]);
      }
    }
    await git(["fast-import", "--quiet", "--depth=0"], commands());
  }

  /** The contents with these ids. One that is missing is left out. */
  async function load(ids: string[]): Promise<Map<string, Buffer>> {
    const found = new Map<string, Buffer>();
    if (ids.length === 0) return found;
    const output = await git(["cat-file", "--batch"], [Buffer.from(`${ids.join("\n")}\n`)]);
    for (let at = 0; at < output.length; ) {
      const start = output.indexOf("\n", at) + 1;
      const [id = "", type, size] = output.toString("latin1", at, start - 1).split(" ");
      at = type === "blob" ? start + Number(size) + 1 : start;
      if (type === "blob") found.set(id, output.subarray(start, at - 1));
    }
    return found;
  }

  return { create, store, load };
}
