// A channel of files: <folder>/in/ann.1.txt is a message from ann, who is answered in <folder>/out.
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import { defineChannel } from "../../src/base/channels/define.ts";
import { platformSettings } from "../../src/core/channel.ts";

export default defineChannel({
  name: "tray",
  settings: platformSettings.extend({ folder: z.string() }),
  open({ folder }, { sleep }) {
    // A retry has the same id, and so writes the same file.
    const fileFor = (chat: string, id: string) =>
      join(folder, "out", encodeURIComponent(`${chat}.${id}`));
    return {
      async listen(line) {
        for (const name of ["in", "out"]) await mkdir(join(folder, name), { recursive: true });
        line.connected(folder);
        while (!line.signal.aborted) {
          for (const id of await readdir(join(folder, "in"))) {
            const [user = ""] = id.split(".");
            const text = await readFile(join(folder, "in", id), "utf8");
            await line.receive({ id, text, user, chat: user, name: user, group: false });
            // `receive` resolves once the message is stored, so the file can go.
            await rm(join(folder, "in", id));
          }
          await sleep(1000, line.signal);
        }
      },
      split: (markdown) => [markdown],
      send: (to, markdown, id) => writeFile(fileFor(to.chat, id), markdown),
      sendFile: (to, { bytes }, id) => writeFile(fileFor(to.chat, id), bytes),
    };
  },
});
