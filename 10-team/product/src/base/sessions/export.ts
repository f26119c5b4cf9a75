// /export: the current branch as a Markdown or HTML file.
import { existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import type { Command } from "../../../../src/core/command.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import { createFile } from "../../lib/atomic.ts";
import { resolvePath } from "../../lib/paths.ts";
import type { App } from "../app.ts";

export function exporting(_app?: App): Feature {
  const command: Command = {
    name: "export",
    usage: "[file]",
    description: "Save this session as Markdown or HTML",
    role: "owner",
    complete: () => ["md", "html"],
    async execute(args, session) {
      const typed = args.replace(/^(["'])(.*)\1$/, "$2").replace(/^markdown$/i, "md") || "md";
      const usual = `session-${session.id.slice(0, 8)}.${typed}`;
      const file = resolvePath(session.cwd, /^(md|html)$/i.test(typed) ? usual : typed);
      if (!/\.(md|markdown|html?)$/i.test(file)) throw new Error("End the name in .md or .html.");
      if (existsSync(file)) throw new Error(`${file} exists. Give another name.`);

      const { asHtml, asMarkdown } = await import("./transcript.ts");
      mkdirSync(dirname(file), { recursive: true });
      createFile(file, /\.html?$/i.test(file) ? asHtml(session) : asMarkdown(session));
      return `Saved to ${file}`;
    },
  };
  return { commands: () => [command] };
}
