// The tools that read and change files.

import * as z from "zod";
import type { Feature } from "../../../../src/core/feature.ts";
import type { Message } from "../../../../src/core/model.ts";
import { defineTool, type ToolContext } from "../../../../src/core/tool.ts";
import { count } from "../../lib/text.ts";
import type { App } from "../app.ts";
import { prepareEdit } from "./edit.ts";
import { checkOverwrite, refuseToEraseSecret } from "./overwrite.ts";
import { readPart } from "./read.ts";
import { fileSaver } from "./save.ts";
import { messagesBefore } from "./seen.ts";

const path = z.string().min(1).describe("Relative to the working folder, or absolute");
const writeInput = z.strictObject({ path, content: z.string() });

const readInput = z.strictObject({
  path,
  offset: z.int().min(1).optional().describe("The first line to read, counted from 1"),
  limit: z.int().min(1).optional().describe("How many lines to read"),
});
const editInput = z.strictObject({
  path,
  old_text: z.string().min(1),
  new_text: z.string(),
  replace_all: z.boolean().optional().describe("Replace every match instead"),
});

export function files({ engine, workspace, reach, limits, secretsOf }: App): Feature {
  const save = fileSaver(workspace, engine);
  /** The messages that the model had been sent when it made each call of `write`. */
  const historyByCall = new WeakMap<object, Message[]>();

  const read = defineTool({
    name: "read",
    step: "Reading a file",
    fileAccess: "read",
    returnsStoredText: true,
    description: "Read a text file or look at an image. A long file comes a part at a time.",
    input: readInput,
    readOnly: true,
    async run(input, context) {
      const file = reach.resolve(context, input.path, "read");
      const [converter] = engine.hooks().all("converter");
      return await readPart(file, input, { limits, converter, signal: context.signal });
    },
  });

  function targetOf({ path }: { path: string }, context: ToolContext): string {
    if (path.endsWith("/")) throw new Error(`${path} is a folder. Name a file in it.`);
    return reach.resolve(context, path, "write");
  }

  async function check(input: z.infer<typeof writeInput>, file: string, { session }: ToolContext) {
    const history = historyByCall.get(input) ?? messagesBefore(undefined, session);
    const secrets = secretsOf(session);
    await checkOverwrite(file, input, { history, cwd: session.cwd, secrets, limits });
  }

  const write = defineTool({
    name: "write",
    step: "Writing a file",
    fileAccess: "write",
    description:
      "Create a file and its folders, or replace all of one that you have read. To change a part, use edit.",
    input: writeInput,
    async run(input, context) {
      const file = targetOf(input, context);
      await save(file, context, async () => {
        // Checked again, since the file may have changed while the owner was being asked.
        await check(input, file, context);
        return input;
      });
      return `Wrote ${count(Buffer.byteLength(input.content), "byte")} to ${input.path}.`;
    },
  });

  const edit = defineTool({
    name: "edit",
    step: "Editing a file",
    fileAccess: "write",
    description: "Replace text in a file. old_text must match exactly, and only once.",
    input: editInput,
    async run(input, context) {
      const file = reach.resolve(context, input.path, "write");
      const { report } = await save(file, context, () => prepareEdit(file, input, limits));
      return await report();
    },
  });

  return {
    tools: [read, write, edit],
    stages: { wrapTool: "refuse" },
    // Refuses a bad `write` early, before anyone is asked to allow it.
    wrapTool: (next) => async (call, context) => {
      const input = call.tool.name === "write" && writeInput.safeParse(call.input).data;
      if (input) {
        const locate = () => targetOf(input, context);
        refuseToEraseSecret(input, locate, secretsOf(context.session));
        // An extension's `write` may keep its files elsewhere.
        if (call.tool === write) {
          historyByCall.set(Object(call.input), messagesBefore(call, context.session));
          await check(Object(call.input), locate(), context);
        }
      }
      return await next(call, context);
    },
  };
}
