// The tools that read and change files.

import * as z from "zod";
import type { Feature } from "../../../../src/core/feature.ts";
import type { Message } from "../../../../src/core/model.ts";
import { defineTool, type ToolContext } from "../../../../src/core/tool.ts";
import { count } from "../../lib/text.ts";
import type { App } from "../app.ts";
import { edited } from "./edit.ts";
import { fileLock } from "./lock.ts";
import { checkOverwrite, refuseToEraseSecret } from "./overwrite.ts";
import { readPart } from "./read.ts";
import { type Saving, save } from "./save.ts";
import { messagesBefore } from "./seen.ts";

const path = z.string().min(1).describe("Relative to the working folder, or absolute");
const writing = z.strictObject({ path, content: z.string() });

export function files({ engine, workspace, reach, limits, secretsOf }: App): Feature {
  const saving: Saving = {
    inTurn: fileLock(workspace),
    async beforeSave(replacement, context) {
      for (const hook of engine.hooks().all("beforeSave")) await hook(replacement, context);
    },
  };
  /** The messages that the model had been sent when it made each call of `write`. */
  const sent = new WeakMap<object, Message[]>();

  const read = defineTool({
    name: "read",
    description: "Read a text file or look at an image. A long file comes a part at a time.",
    input: z.strictObject({
      path,
      offset: z.int().min(1).optional().describe("The first line to read, counted from 1"),
      limit: z.int().min(1).optional().describe("How many lines to read"),
    }),
    readOnly: true,
    async run(input, context) {
      const file = reach.resolve(context, input.path, "read");
      return await readPart(file, input, limits, context.signal);
    },
  });

  function targetOf({ path }: { path: string }, context: ToolContext): string {
    if (path.endsWith("/")) throw new Error(`${path} is a folder. Name a file in it.`);
    return reach.resolve(context, path, "write");
  }

  async function check(input: z.infer<typeof writing>, file: string, { session }: ToolContext) {
    const history = sent.get(input) ?? messagesBefore(undefined, session);
    const secrets = secretsOf(session);
    await checkOverwrite(file, input, { history, cwd: session.cwd, secrets, limits });
  }

  const write = defineTool({
    name: "write",
    description:
      "Create a file and its folders, or replace all of one that you have read. To change a part, use edit.",
    input: writing,
    async run(input, context) {
      const file = targetOf(input, context);
      await save(file, context, saving, async () => {
        // Checked again, since the file may have changed while the owner was being asked.
        await check(input, file, context);
        return input;
      });
      return `Wrote ${count(Buffer.byteLength(input.content), "byte")} to ${input.path}.`;
    },
  });

  const edit = defineTool({
    name: "edit",
    description: "Replace text in a file. old_text must match exactly, and only once.",
    input: z.strictObject({
      path,
      old_text: z.string().min(1),
      new_text: z.string(),
      replace_all: z.boolean().optional().describe("Replace every match instead"),
    }),
    async run(input, context) {
      const file = reach.resolve(context, input.path, "write");
      const { report } = await save(file, context, saving, () => edited(file, input, limits));
      return await report();
    },
  });

  return {
    tools: [read, write, edit],
    stages: { wrapTool: "refuse" },
    wrapTool: (next) => async (call, context) => {
      const input = call.tool.name === "write" && writing.safeParse(call.input).data;
      if (input) {
        const locate = () => targetOf(input, context);
        refuseToEraseSecret(input, locate, secretsOf(context.session));
        // An extension's `write` may keep its files elsewhere.
        if (call.tool === write) {
          sent.set(Object(call.input), messagesBefore(call, context.session));
          await check(Object(call.input), locate(), context);
        }
      }
      return await next(call, context);
    },
  };
}
