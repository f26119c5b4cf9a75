// Lets the user finish a message in their own editor.
import { spawnSync } from "node:child_process";
import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Host } from "../../lib/host.ts";
import { readTextFile } from "../../lib/text-file.ts";

export function editExternally(text: string, host: Host): string {
  const program = host.env.VISUAL || host.env.EDITOR;
  if (!program) throw new Error("Set EDITOR to the editor that you use.");
  using folder = mkdtempDisposableSync(join(tmpdir(), "brine-"));
  const file = join(folder.path, "message.md");
  host.stdin.setRawMode?.(false);
  try {
    writeFileSync(file, text);
    // Through a shell, because EDITOR may hold arguments, as in "code --wait".
    const { status } = spawnSync(`${program} "${file}"`, {
      shell: true,
      stdio: "inherit",
      env: host.env,
    });
    if (status !== 0) throw new Error(`${program} failed, so the message is as it was.`);
    return readTextFile(file).trimEnd();
  } finally {
    host.stdin.setRawMode?.(true);
  }
}
