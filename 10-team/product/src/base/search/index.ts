// The tools that find files and text. The code that does the work loads when it is first needed.

import * as z from "zod";
import type { Feature } from "../../../../src/core/feature.ts";
import { defineTool } from "../../../../src/core/tool.ts";
import type { App } from "../app.ts";
import { sensitivePathsIn } from "../sensitive-files/index.ts";

const path = z.string().optional().describe("Default: the working folder");

const globInput = z.strictObject({ pattern: z.string().min(1), path });
const grepInput = z.strictObject({
  pattern: z.string().min(1),
  path,
  include: z.string().optional().describe("A glob, such as *.ts"),
});
const lsInput = z.strictObject({ path });

export function search(app: App): Feature {
  const { reach, limits } = app;

  const glob = defineTool({
    name: "glob",
    step: "Looking for files",
    fileAccess: "list",
    description:
      "Find files by name. *.ts matches at any depth; a pattern with a slash starts at path: " +
      "./*.ts, src/**/*.{ts,tsx}. Skips what .gitignore ignores, unless path names it.",
    input: globInput,
    readOnly: true,
    async run(input, context) {
      const { findFiles } = await import("./list.ts");
      return await findFiles(input, { ...context, reach, limits });
    },
  });

  const grep = defineTool({
    name: "grep",
    step: "Searching files",
    fileAccess: "search",
    returnsStoredText: true,
    description:
      "Find lines that match a regular expression (RE2; (?i) ignores case) in a folder or file. " +
      "Gives path:line: text. Skips what .gitignore ignores, unless path names it.",
    input: grepInput,
    readOnly: true,
    async run(input, context) {
      const { findLines } = await import("./grep.ts");
      const { holdsCredentials } = sensitivePathsIn(context.session.cwd, app);
      return await findLines(input, { ...context, reach, limits }, holdsCredentials);
    },
  });

  const ls = defineTool({
    name: "ls",
    step: "Listing files",
    fileAccess: "list",
    description: "List one folder. Folders end in /. Skips what .gitignore ignores.",
    input: lsInput,
    readOnly: true,
    async run(input, context) {
      const { listFolder } = await import("./list.ts");
      return await listFolder(input, { ...context, reach, limits });
    },
  });

  return { tools: [glob, grep, ls] };
}
