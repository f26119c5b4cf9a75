// Decides whether a web address was given to a session, or composed by its model. A composed
// address can carry private text to whoever runs the server that it names.

import type { Entry } from "../../../src/core/entries.ts";
import { callsIn, textOf } from "../../../src/core/messages.ts";
import type { CallBlock, UserMessage } from "../../../src/core/model.ts";
import type { Session } from "../../../src/core/session.ts";
import type { Tool, ToolResult } from "../../../src/core/tool.ts";
import { typedIn } from "./message-text.ts";
import { type Outside, outsideSource, sourceIn } from "./outside.ts";
import type { Asker } from "./reach.ts";
import type { Log } from "./session-store.ts";

/** The tools of each session's latest turn. A log holds only their names. */
const toolsByLog = new WeakMap<Log, Tool[]>();
const LONGEST = 8192;
const BETWEEN_WORDS =
  /[\s<>"`|\u3000-\u3003\u300c-\u3011\uff01\uff08\uff09\uff0c]|\]\(|[,;](?=https?:)/i;

/** A text whose addresses the session was given. */
interface AddressSource {
  text?: string;
  /** Whole addresses. They are not split as prose is, so one cannot carry another inside it. */
  links?: string[];
  /** People leave out `https://`. */
  typed?: boolean;
  /** The input of the call that returned the text. An address that it only echoes does not count. */
  input?: string;
}

/** Call this at each turn. Without it, no tool's result counts as stored text. */
export function noteTools({ log }: Session, tools: Tool[]): void {
  toolsByLog.set(log, tools);
}

/** `prompt` is the system prompt, whose addresses the owner has written or agreed to. */
export function wasGiven(address: string, { session }: Asker, prompt = ""): boolean {
  const wanted = URL.parse(address);
  if (!wanted) return false;
  const sources = [{ text: prompt, typed: true }, ...addressSourcesIn(session.log)];
  return sources
    .reverse()
    .some((source) => addressesFrom(source).some((url) => isSameAddress(url, wanted)));
}

/** The mark for text that this session's model has written for another session to read. */
export function handedOn(text: string, asker: Asker): Outside | undefined {
  const source = outsideSource(asker);
  if (!source) return undefined;
  const written = new Set(addressesFrom({ text }).map(({ href }) => href));
  const sources = written.size > 0 ? addressSourcesIn(asker.session.log) : [];
  const given = sources.flatMap(addressesFrom).map(({ href }) => href);
  return { source, relayed: true, links: [...new Set(given.filter((href) => written.has(href)))] };
}

/** The mark for a tool result that is delivered as a message. `added` is what its call logged. */
export function outsideInResult(
  result: ToolResult,
  added: Entry[],
  asker: Asker,
): Outside | undefined {
  const mark = added.findLast((entry) => entry.type === "outside");
  if (!mark || result.isError) return handedOn(textOf(result), asker);
  const { source, relayed, links } = mark;
  return { source, relayed, links };
}

function isSameAddress(given: URL, wanted: URL): boolean {
  const same = new URL(given);
  if (wanted.protocol === "https:") same.protocol = wanted.protocol;
  if (wanted.hash === "") same.hash = "";
  return same.href === wanted.href;
}

function addressSourcesIn(log: Log): AddressSource[] {
  const returnsStoredText = ({ name }: CallBlock) =>
    toolsByLog.get(log)?.some((tool) => tool.name === name && tool.returnsStoredText);
  const sources: AddressSource[] = [];
  const calls = new Map<string, CallBlock>();
  const marks = new Map<string | undefined, Outside>();
  let isClean = true;

  function fromResults({ content }: UserMessage): AddressSource[] {
    return content.flatMap((block) => {
      const call = block.type === "tool_result" && !block.is_error && calls.get(block.tool_use_id);
      if (!call) return [];
      const mark = marks.get(call.id);
      if (mark ? mark.relayed : !isClean && !returnsStoredText(call)) return [];
      const input = JSON.stringify(call.input).toLowerCase();
      return [{ text: textOf(block), input }, { links: mark?.links }];
    });
  }

  for (const entry of log.entries) {
    const { sender } =
      (entry.type === "message" && entry.message.role === "user" && entry.message) || {};
    isClean &&= !sourceIn(entry) && (sender?.role ?? "owner") === "owner";
    if (entry.type === "outside") {
      marks.set(entry.call, entry);
      // The address that a call opens counts only once the call has succeeded.
      if (entry.relayed || !entry.call) sources.push({ links: entry.links });
    }
    if (entry.type !== "message") continue;
    const { message } = entry;
    if (message.role === "user") {
      sources.push(...fromMessage(message), ...fromResults(message));
    } else {
      for (const call of callsIn(message)) {
        calls.set(call.id, call);
        // Some servers use an id again.
        marks.delete(call.id);
      }
    }
  }
  return sources;
}

function fromMessage(message: UserMessage): AddressSource[] {
  const { outside, sender, notes = [] } = message;
  const links = { links: outside?.links };
  const typed = { text: typedIn(message), typed: true };
  if (outside?.relayed) return sender?.delegate ? [links] : [links, typed];
  // A command's output is whatever the model told it to print.
  const kept = notes.filter((note) => !note.startsWith("<finished-job"));
  return [links, typed, { text: [textOf(message), ...kept].join("\n") }];
}

function addressesFrom({ text = "", links, typed, input }: AddressSource): URL[] {
  if (links) return links.flatMap((link) => URL.parse(link) ?? []);
  if (!typed && !/https?:/i.test(text)) return [];
  const words = text.replaceAll("\\/", "/").replaceAll("\\n", " ").split(BETWEEN_WORDS);
  return words.flatMap((word) => {
    if (word.length > LONGEST) return [];
    const start = word.search(/https?:\/\//i);
    if (start === -1 && !(typed && /[\p{L}\p{N}][.:][\p{L}\p{N}]/u.test(word))) return [];
    const written = start === -1 ? word.replace(/^\p{P}+/u, "") : word.slice(start);
    const readings = readingsOf(written);
    if (readings.some((each) => input?.includes(each.toLowerCase()))) return [];
    return readings.flatMap((each) => URL.parse(start === -1 ? `http://${each}` : each) ?? []);
  });
}

/** Prose does not say where an address ends: `(see https://a.org/b_(c)).` has three readings. */
function readingsOf(written: string): string[] {
  // Markdown escapes an address's brackets, and Chinese leaves no space after one.
  const plain = written.replace(/\\(?=[()_])/g, "");
  const readings = new Set([plain, plain.replace(/\P{ASCII}.*/su, "")]);
  for (const each of readings) {
    if (readings.size < 12 && /[.,;:!?')\]}*_\\]$/.test(each)) readings.add(each.slice(0, -1));
  }
  return [...readings].filter((each) => !/^https?:\/*$/i.test(each));
}
