// /outside: whether this session holds outside text, and which files do.
import { existsSync } from "node:fs";
import { relative } from "node:path";
import type { Command } from "../../../../src/core/command.ts";
import { outsideSource } from "../../core/outside.ts";
import { resolvePath } from "../../lib/paths.ts";
import { isInside, realPath } from "../../lib/real-path.ts";
import { count, revealed } from "../../lib/text.ts";
import type { Marks } from "./marks.ts";

const MOST_LISTED = 30;

export function outsideCommand(marks: Marks): Command {
  return {
    name: "outside",
    usage: "[trust <file or folder>]",
    description: "Show whether this session holds outside text, and which files do",
    readOnly: (args) => !args,
    role: "owner",
    async execute(args, session, { sender }) {
      const cwd = realPath(session.cwd);
      const within = (folder: string) => [...marks.all()].filter((path) => isInside(folder, path));

      if (args) {
        const wanted = /^trust\s+(.+)/is.exec(args)?.[1];
        if (!wanted) throw new Error("Write /outside, or /outside trust and a file or folder.");
        const paths = within(realPath(resolvePath(cwd, wanted)));
        if (paths.length === 0)
          throw new Error(`No file at ${wanted} is marked. /outside lists them.`);
        for (const path of paths) marks.set(path, false);
        return `Trusted ${count(paths.length, "file")}.`;
      }

      const source = outsideSource({ session, sender });
      const state = source
        ? `This session holds outside text, from ${source}. /clear starts one that holds none.`
        : "This session holds no outside text.";
      const files = within(cwd).filter((path) => existsSync(path));
      if (files.length === 0) return state;
      const names = files.slice(-MOST_LISTED).map((path) => `  ${revealed(relative(cwd, path))}`);
      const title = `${count(files.length, "file")} here may hold some, as the agent saved them after reading it:`;
      const advice = "Once you have checked one, write /outside trust and its name.";
      return [state, title, ...names, advice].join("\n");
    },
  };
}
