// /export: the current branch as a Markdown or HTML file. A chat app is sent the file, and
// anywhere else it is saved in the working folder.
import { existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import type { Command } from "../../../../src/core/command.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import type { Caller } from "../../../../src/core/loop.ts";
import type { Sender } from "../../../../src/core/sender.ts";
import type { Session } from "../../../../src/core/session.ts";
import { isOwnerOnly } from "../../core/origins.ts";
import { post } from "../../core/outbox.ts";
import { createFile } from "../../lib/atomic.ts";
import { resolvePath } from "../../lib/paths.ts";
import { count, tooLarge } from "../../lib/text.ts";
import type { App } from "../app.ts";

/** The largest file that every chat platform takes. */
const MOST_SENT_BYTES = 10_000_000;
const HTML = /\.html?$/i;

export function exporting(app: App): Feature {
  const { engine, outbox, limits } = app;

  async function render(name: string, session: Session, sender: Sender) {
    const { transcriptFor } = await import("./transcript-view.ts");
    const { asHtml, asMarkdown } = await import("./transcript.ts");
    const transcript = transcriptFor(session, sender, app);
    return { ...transcript, text: HTML.test(name) ? asHtml(transcript) : asMarkdown(transcript) };
  }

  async function save(name: string, session: Session, { sender }: Caller): Promise<string> {
    if (sender.role !== "owner") throw new Error("Here, /export is only for the owner.");
    const file = resolvePath(session.cwd, name);
    if (existsSync(file)) throw new Error(`${file} exists. Give another name.`);
    const { text } = await render(name, session, sender);
    mkdirSync(dirname(file), { recursive: true });
    createFile(file, text);
    return `Saved to ${file}`;
  }

  async function send(name: string, session: Session, caller: Caller): Promise<string> {
    const { sender, messageId } = caller;
    // A member who joined late may not be meant to read what came before.
    if (sender.group && sender.role === "user") {
      throw new Error("In a group, /export is only for the owner and admins.");
    }
    // A session holds the model's own words, and not what an output hook made of them.
    if ((sender.group || sender.role === "user") && engine.hooks().rewritesReplies()) {
      throw new Error(
        "Replies here are filtered, and a transcript is not, so /export is only for the owner and admins, in a direct chat.",
      );
    }
    if (!/^[\p{L}\p{N}][\p{L}\p{N}\p{M} ._-]{0,79}$/u.test(name)) {
      throw new Error("The file is sent to this chat. Give it a short, plain name, as in trip.md.");
    }
    const { text, messages, isWhole } = await render(name, session, sender);
    if (messages.length === 0) return "There is nothing to export yet.";
    const bytes = Buffer.from(text);
    const most = Math.min(limits.attachment_bytes, MOST_SENT_BYTES);
    if (bytes.length > most) {
      const smaller = HTML.test(name) ? "/export md leaves out the images. " : "";
      const other = "The owner can save it from the terminal.";
      throw new Error(`${tooLarge("The transcript", most)} ${smaller}${other}`);
    }
    const file = { name, base64: bytes.toString("base64") };
    // After a crash the command runs again, and the outbox knows the id.
    const options = { id: messageId && `${messageId}:export`, most: limits.waiting_messages };
    if ((await post(outbox, sender, { file }, options)) === "full") {
      throw new Error("Too many messages are waiting to be sent here. Try again later.");
    }
    const scope = isWhole ? "" : ", with only what may be shown in this chat";
    return `That is this session: ${count(messages.length, "message")}${scope}.`;
  }

  const command: Command = {
    name: "export",
    usage: "[file]",
    description: "Get this session as a Markdown or HTML file",
    role: "user",
    complete: () => ["md", "html"],
    async execute(args, session, caller) {
      const typed = args.replace(/^(["'])(.*)\1$/, "$2").replace(/^markdown$/i, "md") || "md";
      const name = /^(md|html)$/i.test(typed)
        ? `session-${session.id.slice(0, 8)}.${typed}`
        : typed;
      if (!/\.(md|markdown|html?)$/i.test(name)) throw new Error("End the name in .md or .html.");
      return await (isOwnerOnly(caller.sender.platform) ? save : send)(name, session, caller);
    },
  };
  return { commands: () => [command] };
}
