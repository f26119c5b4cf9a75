// Moves folders' contents aside, and new contents in. It is safe to repeat after a crash.
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { copyTree } from "../../lib/copy-tree.ts";
import { errorCode } from "../../lib/errors.ts";
import { entriesOf } from "../../lib/paths.ts";

/** The folder itself stays, since it may be a mounted volume or contain a held lock. */
export interface Swap {
  folder: string;
  incoming: string;
  aside: string;
}

/** The file `marker` records that the old contents are all aside. A failure rolls every move back. */
export function swapAll(swaps: Swap[], marker: string, stays: (path: string) => boolean): void {
  const undo: (() => void)[] = [];

  function moveAll(from: string, to: string, folder: string): void {
    for (const name of entriesOf(from).filter((name) => !stays(join(folder, name)))) {
      fs.mkdirSync(to, { recursive: true, mode: 0o700 });
      move(join(from, name), join(to, name));
      undo.push(() => move(join(to, name), join(from, name)));
    }
  }

  try {
    if (!fs.existsSync(marker)) {
      for (const { folder, aside } of swaps) moveAll(folder, aside, folder);
      fs.writeFileSync(marker, "", { flush: true });
      undo.push(() => fs.rmSync(marker));
    }
    for (const { folder, incoming } of swaps) moveAll(incoming, folder, folder);
  } catch (error) {
    for (const step of undo.reverse()) step();
    throw error;
  }
}

function move(from: string, to: string): void {
  try {
    fs.renameSync(from, to);
  } catch (error) {
    if (errorCode(error) !== "EXDEV") throw error;
    fs.accessSync(dirname(from), fs.constants.W_OK);
    // After a crash, what is there already may be the only whole copy.
    const isNew = !fs.lstatSync(to, { throwIfNoEntry: false });
    try {
      copyTree(from, to);
    } catch (failure) {
      if (isNew) fs.rmSync(to, { recursive: true, force: true });
      throw failure;
    }
    fs.rmSync(from, { recursive: true, force: true });
  }
}
