// A profile is a few lines about one person, and only that person's turns can write it. Roles are
// stored elsewhere, so nothing in a profile can grant one.

import * as z from "zod";
import { defineTool } from "../../../../src/core/tool.ts";
import { kindOf } from "../../core/origins.ts";
import { restsOnTyped, substitutesIn } from "../../core/own-words.ts";
import type { Asker } from "../../core/reach.ts";
import { gist, oneLine } from "./bullet.ts";
import { personOf } from "./scope.ts";
import type { MemoryStore } from "./store.ts";

export const MOST_PROFILE = 4000;
const LABELS = { name: "Name", call_them: "What to call them" };

/** A line's gist without any "Notes:" label, so that a profile's line can match a note. */
export function factIn(line: string): string {
  return gist(line.replace(/^\**notes\**:/i, ""));
}

/** Why these texts need consent to be saved, once a session holds outside text. */
export function unlessTyped(texts: string[], asker: Asker) {
  if (texts.every((text) => restsOnTyped(text, asker))) return undefined;
  const reason = "Later sessions would be told this, and it says more than was typed.";
  const others = substitutesIn(texts.join("\n"), asker).join(", ");
  return { reason, advice: others && `Say it in the person's own words, without: ${others}.` };
}

export function rememberUser({ scopes, files }: MemoryStore) {
  const short = z.string().max(80).optional();
  return defineTool({
    name: "remember_user",
    effect: "records",
    description: "Update the profile of the person who is speaking. A note is added to the others.",
    input: z.strictObject({
      name: short,
      call_them: short,
      notes: z.string().max(500).optional(),
    }),
    role: "user",
    offeredTo: (_session, sender) => kindOf(sender) === "person",
    afterOutsideText({ name = "", call_them = "", notes = "" }, context) {
      return unlessTyped([name, call_them, notes], context);
    },
    async run({ notes, ...fields }, { session, sender }) {
      const scope = scopes.named(session.agent.id, personOf(sender));
      await files.change(scope, scopes.profileOf(scope), (old) => {
        let lines = (old.trimEnd() || "# Profile\n").split("\n");
        for (const key of ["name", "call_them"] as const) {
          const value = fields[key];
          if (value === undefined) continue;
          const isOld = new RegExp(`^[\\s*+-]*${LABELS[key]}\\**:`, "i");
          lines = lines.filter((line) => !isOld.test(line));
          if (value.trim()) lines.push(`- **${LABELS[key]}:** ${oneLine(value)}`);
        }
        const note = notes?.trim() && `- **Notes:** ${oneLine(notes)}`;
        if (note && !lines.includes(note)) lines.push(note);
        const text = `${lines.join("\n")}\n`;
        if (text.length <= Math.max(MOST_PROFILE, old.length)) return text;
        throw new Error("Not saved: the profile is full. Use remember instead.");
      });
      return "Saved.";
    },
  });
}
