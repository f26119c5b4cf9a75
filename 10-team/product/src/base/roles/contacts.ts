// Records what each admitted person calls themselves, and which chat is their direct chat. The file
// is a log in the workspace, so that workers and a terminal can read what the gateway has seen.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { identityOf, type Origin } from "../../../../src/core/sender.ts";
import { fileCache } from "../../lib/file-cache.ts";
import { parseJson } from "../../lib/json.ts";
import { appendJsonLine } from "../../lib/json-file.ts";
import { plainName } from "./names.ts";

const VERSION = 1;

const contact = z.object({
  version: z.literal(VERSION),
  identity: z.string(),
  /** Their own choice, so it decides nothing. */
  name: z.string(),
  /** Unset if they have written only in groups. */
  chat: z.string().optional(),
});
type Contact = z.infer<typeof contact>;

/** Whoever wrote a message, and where. */
export type Writer = Pick<Origin, "platform" | "user" | "name" | "chat" | "group">;

/** A platform that has no names gives the id in their place. */
export function detailsOf({ user, name, chat, group }: Writer): Pick<Contact, "name" | "chat"> {
  return { name: name === user ? "" : plainName(name), chat: group ? undefined : chat };
}

export function createContacts(workspace: string) {
  const file = join(workspace, ".state", "contacts.jsonl");
  const cached = fileCache(readContacts);
  const all = () => (existsSync(file) ? cached(file) : new Map<string, Contact>());
  /** Spares `record` a read of the file for each message. */
  let recorded: Map<string, Contact> | undefined;

  /** Called for each message. It writes, and returns true, only if something has changed. */
  function record(from: Writer): boolean {
    recorded ??= all();
    const identity = identityOf(from);
    const old = recorded.get(identity);
    // A person may go by another name in each group.
    if (old && from.group) return false;
    const { name, chat } = detailsOf(from);
    if (old?.name === name && old.chat === chat) return false;
    const entry: Contact = { version: VERSION, identity, name, chat };
    appendJsonLine(file, entry);
    recorded.set(identity, entry);
    return true;
  }

  return { all, record };
}

/** A person's later lines update the earlier. A line that a crash has torn is skipped. */
function readContacts(file: string): Map<string, Contact> {
  const lines = readFileSync(file, "utf8").split("\n").filter(Boolean);
  const entries = lines.flatMap((line) => contact.safeParse(parseJson(line)).data ?? []);
  const contacts = new Map<string, Contact>();
  for (const entry of entries) {
    const chat = entry.chat ?? contacts.get(entry.identity)?.chat;
    contacts.set(entry.identity, { ...entry, chat });
  }
  return contacts;
}
