// The `send_file` tool. The file is copied into the outbox, so later changes to it are not sent.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import * as z from "zod";
import { placeOf } from "../../../../src/core/sender.ts";
import { defineTool } from "../../../../src/core/tool.ts";
import type { App } from "../../base/app.ts";
import { defineFeature } from "../../base/definition.ts";
import { post } from "../../core/outbox.ts";
import { checkFile } from "../../lib/plain-file.ts";

export default defineFeature({
  tools: ["send_file"],
  start: (app) => (app.options.command === "server" ? { tools: [sendFile(app)] } : []),
});

function sendFile({ outbox, reach, limits, secretsOf }: App) {
  return defineTool({
    name: "send_file",
    step: "Sending a file",
    effect: "sends",
    fileAccess: "read",
    description: "Send a file or an image to this chat.",
    input: z.strictObject({ path: z.string().min(1) }),
    async run({ path }, context) {
      const file = reach.resolve(context, path, "read");
      checkFile(file, path, limits.attachment_bytes);
      const bytes = readFileSync(file);
      if (bytes.length === 0) throw new Error(`${path} is empty, and no platform takes that.`);
      if (secretsOf(context.session).some((secret) => bytes.includes(secret))) {
        throw new Error(`Not sent: ${path} holds one of the owner's keys.`);
      }
      const content = { file: { name: basename(path), base64: bytes.toString("base64") } };
      const to = placeOf(context.sender);
      if (!to) throw new Error("Not sent: this job has no chat to send to.");
      await post(outbox, to, content);
      return `${path} is on its way.`;
    },
  });
}
