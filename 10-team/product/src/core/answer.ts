// Builds the one message that a chat, a job, `-p` or a calling agent gets for a whole turn. A model may
// answer and then make a call, such as saving a note, so the last reply's text is not enough.

import { callsIn, textOf } from "../../../src/core/messages.ts";
import type { Message, Reply } from "../../../src/core/model.ts";
import type { Tool } from "../../../src/core/tool.ts";
import { isToolResult } from "./message-text.ts";

/** One sentence that only says what comes next. Other wordings are judged by their length. */
const ANNOUNCEMENT =
  /^((ok(ay)?|sure|first|next|now)\W+)*(let me|let['’]s|i['’]ll|i will|i['’]m going to|checking|looking|searching|one moment|让我|我来|我先)[^.!?。！？\n]*[.!。！]*$/i;
const ABOUT_RECORDING = /\b(save|note|remember|record|forget|schedule)\b|记|保存/i;
/** A text of this many characters is more than a progress report. */
const SUBSTANTIAL = 400;

/** Whether a text will be part of the turn's answer, even if a call follows it. */
export function isSureToBeSent(text: string): boolean {
  return text.trim().length >= SUBSTANTIAL;
}

/** The message for the turn that this reply ended. */
export function answerOf(reply: Reply): string {
  return [reply.earlierText, textOf(reply)].filter((text) => text?.trim()).join("\n\n");
}

/** The latest message that is not a tool's result, and the rounds that have followed it. */
export function sinceLastMessage(messages: Message[]): Message[] {
  const start = messages.findLastIndex((each) => each.role === "user" && !isToolResult(each));
  return messages.slice(Math.max(start, 0));
}

/** Sets `earlierText` on a turn's last reply, unless a feature has set it already. */
export function withEarlierText(ending: Reply, turn: Message[], tools: Tool[]): Reply {
  const last = textOf(ending).trim();
  if (callsIn(ending).length > 0 || ending.earlierText !== undefined) return ending;

  const remarks = turn
    .filter((message) => message.role === "assistant")
    .filter((reply) => callsIn(reply).length > 0 && textOf(reply).trim() !== "");
  const kept = remarks
    .filter((reply) => isPartOfAnswer(reply, tools, last, reply === remarks.at(-1)))
    .map((reply) => textOf(reply).trim())
    .filter((text) => !last.includes(text));
  return kept.length > 0 ? { ...ending, earlierText: [...new Set(kept)].join("\n\n") } : ending;
}

function isPartOfAnswer(remark: Reply, tools: Tool[], last: string, isLatest: boolean): boolean {
  const text = textOf(remark).trim();
  const effects = effectsOf(remark, tools);
  if (isSureToBeSent(text)) return true;
  if (effects.every((effect) => effect === "records")) {
    return last === "" || !(ANNOUNCEMENT.test(text) && ABOUT_RECORDING.test(text));
  }
  if (ANNOUNCEMENT.test(text) || effects.includes("sends-answer")) return false;
  return isLatest && text.length > last.length;
}

/** Whether a model that has made these calls may have nothing left to say. */
export function mayEndInSilence(reply: Reply, tools: Tool[]): boolean {
  const effects = effectsOf(reply, tools);
  return effects.length > 0 && effects.every((each) => each === "sends" || each === "sends-answer");
}

function effectsOf(reply: Reply, tools: Tool[]): Tool["effect"][] {
  return callsIn(reply).map((call) => tools.find(({ name }) => name === call.name)?.effect);
}
