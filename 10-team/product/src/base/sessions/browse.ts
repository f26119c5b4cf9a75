// Shows the stored sessions to a person: as a list (`sessions`), or as a picker (`-r`).

import { TERMINAL } from "../../../../src/core/sender.ts";
import type { Ui } from "../../../../src/core/tool.ts";
import { sameFolderAs } from "../../core/session-folder.ts";
import type { SessionStore, Summary } from "../../core/session-store.ts";
import { jsonForTerminal } from "../../lib/json.ts";
import { excerpt } from "../../lib/text.ts";
import type { Zones } from "../time/zones.ts";

interface Sources {
  sessions: Pick<SessionStore, "list"> & { cwd: string };
  zones: Zones;
}

export async function describeSessions({ sessions, zones }: Sources, query: string, json = false) {
  const found = await Array.fromAsync(sessions.list(query));
  if (json) return jsonForTerminal(found);
  const nothing = query ? "No session mentions that." : "There are no sessions yet.";
  return found.map((each) => lineOf(each, zones)).join("\n") || nothing;
}

/** The id of the session that the person picks, if they pick one. */
export async function pickSession({ sessions, zones }: Sources, ui?: Ui) {
  if (!ui) throw new Error("Picking a session needs a terminal. Name one by its id instead.");
  const isHere = sameFolderAs(sessions.cwd);
  // This folder's chats come first, so that the top one is what `--continue` would take.
  const rank = ({ cwd, source }: Summary) => (isHere(cwd) && !source ? 0 : 1);
  const all = (await Array.fromAsync(sessions.list())).sort((a, b) => rank(a) - rank(b));
  if (all.length === 0) throw new Error("There are no sessions yet. Start a chat to make one.");
  const where = ({ cwd }: Summary) => (cwd && !isHere(cwd) ? `  (in ${excerpt(cwd, 200)})` : "");
  const lines = all.map((each) => lineOf(each, zones) + where(each));
  const picked = await ui.pick("Which session?", lines);
  return picked === undefined ? undefined : all[picked]?.id;
}

/** Only the terminal lists sessions. */
function lineOf({ id, updated, agent, name, title }: Summary, zones: Zones): string {
  const about = excerpt(name ? `[${name}] ${title}` : title, 80);
  return `${id.slice(0, 8)}  ${zones.show(updated, TERMINAL)}  ${agent}  ${about}`;
}
