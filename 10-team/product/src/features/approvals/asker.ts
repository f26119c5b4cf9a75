// Says whose work a request comes from, in words for the owner who reads it.
import { identityOf, type Sender, TERMINAL } from "../../../../src/core/sender.ts";
import { API_PLATFORM, CONSOLE_CHAT } from "../../core/origins.ts";
import { excerpt } from "../../lib/text.ts";

/** Anyone can choose a name, so everyone but the owner is also given by id and role. */
export function askerInWords(sender: Sender): string {
  const { schedule, role, platform, chat, group, name } = sender;
  const person = `${identityOf(sender)}, ${role}`;
  if (schedule) return `the job ${schedule.job}${role === "owner" ? "" : ` (set up by ${person})`}`;
  if (role !== "owner") return `${excerpt(name, 40)} (${person})`;
  if (platform === TERMINAL.platform) return "you, in the terminal";
  if (platform !== API_PLATFORM) return `you, ${group ? "in a group " : ""}on ${platform}`;
  return chat === CONSOLE_CHAT.chat ? "you, in the console" : `the API client ${excerpt(chat, 40)}`;
}
