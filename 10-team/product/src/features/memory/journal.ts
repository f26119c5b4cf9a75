// The journal: one file for each turn that has not been reflected on. A file is removed only after what
// was learned from it has been saved, so a failure loses nothing.

import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { textOf } from "../../../../src/core/messages.ts";
import type { Message, UserMessage } from "../../../../src/core/model.ts";
import { identityOf, type Sender, TERMINAL } from "../../../../src/core/sender.ts";
import type { Session } from "../../../../src/core/session.ts";
import { withFault } from "../../core/faults.ts";
import { isToolResult, typedIn } from "../../core/message-text.ts";
import { isMainConversation } from "../../core/origins.ts";
import { outsideSource } from "../../core/outside.ts";
import { createFile } from "../../lib/atomic.ts";
import { parseJson } from "../../lib/json.ts";
import { NAME } from "../../lib/name.ts";
import { entriesOf } from "../../lib/paths.ts";
import { excerpt } from "../../lib/text.ts";
import { keywordsOf, wordsOf } from "../../lib/words.ts";
import type { Scope } from "./scope.ts";

const VERSION = 1;
const LONGEST = { said: 3000, step: 400, steps: 12 };

const stored = z.object({
  version: z.literal(VERSION),
  time: z.iso.datetime(),
  session: z.string(),
  by: z.string(),
  name: z.string(),
  /** What the person typed, with nothing that they attached or quoted. */
  said: z.string(),
  /** What the agent did about it, if it used tools. */
  work: z.string(),
  practice: z.boolean(),
});
export type Turn = z.infer<typeof stored>;

/** The session's latest turn, which is at least its last `length` messages. */
export function latestTurn(session: Session, length: number, time: Date) {
  const { messages } = session;
  let start = Math.min(messages.length - length, messages.length - 1);
  while (start > 0 && !isFromSender(messages[start])) start--;
  const all = messages.slice(start);
  const sent = all.filter(isFromSender);
  const sender: Sender = sent[0]?.sender ?? TERMINAL;
  const usedTools = all.some((message) => message.role === "user" && !isFromSender(message));
  // A call to `forget` contains the very text that is to be forgotten.
  const forgot = all.some(({ content }) =>
    content.some((block) => block.type === "tool_use" && block.name === "forget"),
  );
  // In a shared chat, a lesson from one person's tool results would be recalled to everyone.
  const isShared = sender.group || isMainConversation(sender.conversation);
  const isLearned = usedTools && !forgot && !isShared && !outsideSource({ session, sender });
  const turn: Turn = {
    version: VERSION,
    time: time.toISOString(),
    session: session.id,
    by: identityOf(sender),
    name: excerpt(sender.name, 40),
    said: excerpt(sent.map(typedIn).join("\n"), LONGEST.said),
    work: isLearned ? all.flatMap(stepsIn).slice(-LONGEST.steps).join("\n") : "",
    practice: session.llm.provider === "practice",
  };
  return { sender, turn };
}

function isFromSender(message?: Message): message is UserMessage {
  return message?.role === "user" && !isToolResult(message);
}

function stepsIn({ role, content }: Message): string[] {
  const steps = content.flatMap((block) => {
    if (block.type === "tool_use") return `call ${block.name} ${JSON.stringify(block.input)}`;
    if (block.type === "tool_result")
      return `${block.is_error ? "error" : "result"}: ${textOf(block)}`;
    return block.type === "text" && role === "assistant" ? `assistant: ${block.text}` : [];
  });
  return steps.map((step) => excerpt(step, LONGEST.step));
}

export function journalOf({ state }: Scope) {
  const folder = join(state, "turns");
  /** Oldest first. */
  const names = () => entriesOf(folder).filter((name) => /^\d+-.*\.json$/.test(name));
  const remove = (name: string) => rmSync(join(folder, name), { force: true });

  function read(name: string): Turn {
    const file = join(folder, name);
    const value = parseJson(readFileSync(file, "utf8"));
    const turn = stored.safeParse(value).data;
    if (turn) return turn;
    if (Object(value).version > VERSION)
      throw new Error(`${file} is from a newer ${NAME}. Upgrade.`);
    throw withFault(new Error(`${file} is damaged.`), { reason: "request" });
  }

  return {
    folder,
    names,
    read,
    remove,
    has: (name: string) => existsSync(join(folder, name)),
    /** The time of the newest turn in milliseconds, or 0. */
    latest: () => Number.parseInt(names().at(-1) ?? "0", 10),

    /** Renames a turn's file so that it is no longer read. Returns the new path. */
    setAside(name: string): string {
      const file = join(folder, name);
      renameSync(file, `${file}.aside`);
      return `${file}.aside`;
    },

    add(turn: Turn): void {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      // The second number keeps turns of the same millisecond in order.
      const name = `${Date.parse(turn.time)}-${process.hrtime.bigint()}-${randomUUID().slice(0, 8)}`;
      createFile(join(folder, `${name}.json`), JSON.stringify(turn));
    },

    /** Removes the turns that contain most of a text's keywords, so that it is not learned again. */
    forget(text: string): void {
      // "I keep bees" is noted as "Keeps bees".
      const plain = (word: string) => word.replace(/s$/, "");
      const wanted = keywordsOf(text).map(plain);
      for (const name of names()) {
        try {
          const { said, work } = read(name);
          const words = new Set(wordsOf(`${said}\n${work}`).map(plain));
          if (wanted.filter((word) => words.has(word)).length > wanted.length / 2) remove(name);
        } catch {
          // Nothing can be learned from a turn that is gone or damaged.
        }
      }
    },
  };
}
