// Reads PDF, Word, Excel, PowerPoint and OpenDocument files, and scales photos. The libraries load
// only in a guarded process, and the code that starts one loads when it is first used.
import * as z from "zod";
import type { Feature } from "../../../../src/core/feature.ts";
import { textOf } from "../../../../src/core/messages.ts";
import type { Session } from "../../../../src/core/session.ts";
import { defineTool } from "../../../../src/core/tool.ts";
import type { App } from "../../base/app.ts";
import { defineFeature } from "../../base/definition.ts";
import { type Converter, moreNote, pictureBlocks } from "../../core/converter.ts";
import { keptFiles } from "./kept.ts";
import { kindOf } from "./kinds.ts";
import type { DocumentReader } from "./read.ts";
import { textOnlyModels } from "./text-only.ts";

const CALL = "call read_more with id";
const HINT =
  "`read` also takes PDF, Word, Excel and PowerPoint files, and so does fetching a page.";

export default defineFeature({ tools: ["read_more"], start: documents });

function documents(app: App): Feature {
  const kept = keptFiles(app);
  let reader: Promise<DocumentReader> | undefined;

  const converter: Converter = {
    kinds: "PDFs and office files",
    knows: (file) => kindOf(file) !== undefined,
    async read(file, lines, signal) {
      reader ??= import("./read.ts").then(({ documentReader }) => documentReader(app));
      return await (await reader)(file, lines, signal);
    },
    async image(file, signal) {
      const { fittedImage } = await import("./photos.ts");
      return await fittedImage(file, app.limits.attachment_bytes, signal);
    },
    keep: async ({ bytes }, offset) => callFor(kept.add(bytes), offset),
  };

  const readMore = defineTool({
    name: "read_more",
    step: "Reading a file",
    description: "Read on in a long file from this chat.",
    input: z.strictObject({ id: z.string(), offset: z.number() }),
    readOnly: true,
    role: "user",
    // Others read their saved copy, and need this only to ask about a plain user's file in a group.
    offeredTo: (session, { role, group }) =>
      role === "user" || (Boolean(group) && hasKeptFile(session)),
    outside: () => ({ source: "a received file" }),
    async run({ id, offset }, { signal }) {
      const file = { name: "The file", bytes: kept.get(id) };
      const part = await converter.read(file, { offset: Math.max(Math.floor(offset), 1) }, signal);
      const text = part.text + moreNote(part, (next) => callFor(id, next));
      return { content: [{ type: "text", text }, ...pictureBlocks(part)] };
    },
  });

  return {
    converter,
    wrapModel: textOnlyModels(),
    stages: { prompt: "runtime" },
    prompt: (_session, tools) => (tools.some(({ name }) => name === "read") ? [HINT] : []),
    ...(app.options.command === "server" && { tools: [readMore], tick: kept.pruneHourly }),
  };
}

function hasKeptFile({ messages }: Session): boolean {
  return messages.some((message) => message.role === "user" && textOf(message).includes(CALL));
}

function callFor(id: string, offset: number): string {
  return `${CALL} ${id} and offset ${offset}`;
}
