// The tools that find files and text. The code that does the work loads when it is first needed.
import * as z from "zod";
import type { Feature } from "../../../../src/core/feature.ts";
import { defineTool } from "../../../../src/core/tool.ts";
import type { Limits } from "../../config/limits.ts";
import type { Asker, Reach } from "../../core/reach.ts";

const path = z.string().optional().describe("Default: the working folder");

export function search(
  reach: Reach,
  limits: Limits,
  credentialsFor: (asker: Asker) => (path: string) => boolean,
): Feature {
  const glob = defineTool({
    name: "glob",
    description:
      "Find files by name. *.ts matches at any depth; a pattern with a slash starts at path: " +
      "./*.ts, src/**/*.{ts,tsx}. Skips what .gitignore ignores, unless path names it.",
    input: z.strictObject({ pattern: z.string().min(1), path }),
    readOnly: true,
    async run(input, context) {
      const { findFiles } = await import("./list.ts");
      return await findFiles(input, { ...context, reach, limits });
    },
  });

  const grep = defineTool({
    name: "grep",
    description:
      "Find lines that match a regular expression (RE2; (?i) ignores case) in a folder or file. " +
      "Gives path:line: text. Skips what .gitignore ignores, unless path names it.",
    input: z.strictObject({
      pattern: z.string().min(1),
      path,
      include: z.string().optional().describe("A glob, such as *.ts"),
    }),
    readOnly: true,
    async run(input, context) {
      const { findLines } = await import("./grep.ts");
      return await findLines(input, { ...context, reach, limits }, credentialsFor(context));
    },
  });

  const ls = defineTool({
    name: "ls",
    description: "List one folder. Folders end in /. Skips what .gitignore ignores.",
    input: z.strictObject({ path }),
    readOnly: true,
    async run(input, context) {
      const { listFolder } = await import("./list.ts");
      return await listFolder(input, { ...context, reach, limits });
    },
  });

  return { tools: [glob, grep, ls] };
}
