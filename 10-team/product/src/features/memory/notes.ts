// The tools that write, find and remove notes. A note is a bullet in a Markdown file.

import { existsSync } from "node:fs";
import { basename } from "node:path";
import * as z from "zod";
import { defineTool, type ToolContext } from "../../../../src/core/tool.ts";
import type { App } from "../../base/app.ts";
import { outsideSource } from "../../core/outside.ts";
import { isMentioned, restsOnTyped } from "../../core/own-words.ts";
import type { Asker, OpenFolder } from "../../core/reach.ts";
import { count, dayOf, excerpt } from "../../lib/text.ts";
import { gist, oneLine, says } from "./bullet.ts";
import { journalOf } from "./journal.ts";
import { factIn, unlessTyped } from "./profiles.ts";
import { listed, SHARED_NOTES } from "./recall.ts";
import { withoutPassage } from "./removal.ts";
import type { Scope } from "./scope.ts";
import { passagesOf } from "./search/passages.ts";
import type { MemoryStore } from "./store.ts";

const MOST_CANDIDATES = 200;
const PROFILE = "the profile";
const noteText = z.string().regex(/\S/, "must not be blank").max(2000);

export function noteTools({ now, zones }: App, memory: MemoryStore) {
  const { scopes, files, learned } = memory;
  // The scope comes from the sender, never from the model's input, so no call can reach another's
  // notes.
  const scopeOf = ({ session, sender }: ToolContext) => scopes.of(session.agent.id, sender);

  function pathFor(topic: string, { sender }: ToolContext): string {
    if (/^(today|daily([- ]notes?)?)($|\/)/i.test(topic)) {
      return `daily-notes/${dayOf(now(), zones.of(sender))}.md`;
    }
    const [, kind = "topics", name = ""] =
      /^(?:(topics|projects)\/)?(.*?)(?:\.md)?$/is.exec(topic) ?? [];
    const words = name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["general"];
    return `${kind.toLowerCase()}/${words.join("-")}.md`;
  }

  /** A file's name is recalled with its notes, so outside text must not choose a new one. */
  function safePathFor(topic: string, context: ToolContext): string {
    const path = pathFor(topic, context);
    const isKnown =
      path.startsWith("daily-notes/") || existsSync(files.pathOf(scopeOf(context), path));
    const isSafe =
      isKnown || !outsideSource(context) || restsOnTyped(basename(path, ".md"), context);
    return isSafe ? path : pathFor("", context);
  }

  const outside = (_input: unknown, context: ToolContext) =>
    scopeOf(context).shared ? SHARED_NOTES : undefined;

  const remember = defineTool({
    name: "remember",
    effect: "records",
    description:
      "Save one fact for later sessions, as a sentence that makes sense alone. Keep to the person's own words.",
    input: z.strictObject({
      text: noteText,
      topic: z.string().max(60).optional().describe('"food", "projects/<name>" or "today"'),
    }),
    role: "user",
    afterOutsideText: ({ text }, context) => unlessTyped([text], context),
    async run({ text, topic = "" }, context) {
      const scope = scopeOf(context);
      const [path, note] = [safePathFor(topic, context), oneLine(text)];
      await files.change(scope, files.pathOf(scope, path), (old) => {
        if (passagesOf(old).some((passage) => passage.text === note)) return old;
        return `${old.trimEnd()}\n- ${note}\n`.trimStart();
      });
      return `Saved in ${path}.`;
    },
  });

  /** The profile's lines, as search hits. A profile is not indexed, and is never shown in a group. */
  function profileOf(scope: Scope) {
    const passages = scope.shared ? [] : passagesOf(files.read(scopes.profileOf(scope)));
    return passages.map(({ text, line }) => ({ text, line, path: PROFILE, score: 0 }));
  }

  const forget = defineTool({
    name: "forget",
    effect: "records",
    description:
      "Remove one note, memory or profile line. Give its text, or a part that only it has.",
    input: z.strictObject({ text: noteText }),
    role: "user",
    outside,
    afterOutsideText: ({ text }, context) =>
      isMentioned(text, context) ? undefined : "Nobody has asked for this to be forgotten.",
    async run({ text }, context) {
      const scope = scopeOf(context);
      const hits = await files.search(scope, text, MOST_CANDIDATES);
      const all = [...hits, ...profileOf(scope)];
      const exact = all.filter((hit) => factIn(hit.text) === factIn(text));
      const found = exact.length > 0 ? exact : all.filter((hit) => says(hit.text, text));
      const [first] = found;
      if (!first) {
        // The fact may still be in the journal, waiting to be learned.
        journalOf(scope).forget(text);
        throw new Error(`No note says that. The nearest are:\n${listed(hits.slice(0, 3))}`);
      }
      if (found.some((hit) => factIn(hit.text) !== factIn(first.text))) {
        const several = `${count(found.length, "note")} say that. Forget each by its whole text:`;
        throw new Error(`${several}\n${listed(found.slice(0, 10))}`);
      }
      journalOf(scope).forget(factIn(first.text));
      // Remove by text, since a line may have moved since it was indexed.
      const places = new Map(found.map((hit) => [`${hit.path}\n${gist(hit.text)}`, hit]));
      for (const { path, text } of places.values()) {
        const file = path === PROFILE ? scopes.profileOf(scope) : files.pathOf(scope, path);
        await files.change(scope, file, (old) => withoutPassage(old, path, text, exact.length > 0));
      }
      await learned.dropStaleAxioms(scope);
      return `Forgot: ${excerpt(first.text, 2000)}`;
    },
  });

  const search = defineTool({
    name: "memory_search",
    step: "Searching notes",
    returnsStoredText: true,
    description: "Search notes and learned memories, by keyword.",
    input: z.strictObject({ query: z.string(), top_k: z.int().min(1).max(50).optional() }),
    readOnly: true,
    role: "user",
    outside,
    run: async ({ query, top_k = 10 }, context) =>
      listed(await memory.search(scopeOf(context), query, top_k, context)),
  });

  return [remember, forget, search];
}

/** The file tools reach the sender's own notes, but not axioms, which a web page could then dictate. */
export function noteFolders({ scopes }: MemoryStore, { session, sender }: Asker): OpenFolder[] {
  const { folder } = scopes.of(session.agent.id, sender);
  return ["topics", "projects", "daily-notes"].map((name) => {
    return { folder: `${folder}/${name}`, writable: true, unhides: true };
  });
}
