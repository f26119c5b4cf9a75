// What /people shows: who is admitted, the open invitations, the strangers, and who has been removed.

import { columns } from "../../lib/columns.ts";
import { HOUR } from "../../lib/duration.ts";
import { count } from "../../lib/text.ts";
import type { App } from "../app.ts";
import { personOf } from "../roles/directory.ts";
import { idOf, isOpen } from "./invites.ts";
import { openStrangers } from "./strangers.ts";

const MOST_ROWS = { admitted: 200, others: 20 };

export function listPeople({ people, runtime, workspace, now }: App): string {
  /** A name that the owner has not given is in quotes. */
  const nameOf = (identity: string, own = people.ownName(identity)) =>
    people.givenName(identity) ?? (own ? `"${own}"` : "-");

  const admitted = people.everyone().map((identity) => {
    const { role = "", by = "" } = people.standingOf(personOf(identity)) ?? {};
    return [nameOf(identity), identity, role, by === "*" ? "allowed_user_ids: *" : by];
  });
  const invites = runtime
    .read()
    .invites.filter((invite) => isOpen(invite, now()))
    .map((invite) => [invite.name ?? "-", idOf(invite), timeLeft(invite.expires, now())]);
  const removed = people.removed();
  const strangers = openStrangers(workspace)
    .all()
    .filter(({ ignored }) => !ignored)
    .filter(({ identity }) => !people.roleOf(personOf(identity)) && !removed.includes(identity))
    .map(({ identity, name }) => [nameOf(identity, name), identity]);

  return [
    section("Admitted", admitted, MOST_ROWS.admitted) ?? "Nobody is admitted on any chat platform.",
    section("Open invitations", invites),
    section("Strangers who have written, latest first", strangers.toReversed()),
    section(
      "Removed",
      removed.map((identity) => [nameOf(identity), identity]),
    ),
    "/invite [name] makes a code. /people admit, ignore, rename, remove and withdraw change this list.",
  ]
    .filter(Boolean)
    .join("\n\n");
}

function section(title: string, rows: string[][], most = MOST_ROWS.others): string | undefined {
  if (rows.length === 0) return undefined;
  const more = rows.length > most ? `\nand ${rows.length - most} more` : "";
  const shown = rows.slice(0, most);
  const table = columns(shown.map(([name = "", ...facts]) => [name, facts.join(", ")]));
  return `${title}:\n${table}${more}`;
}

function timeLeft(expires: string, now: Date): string {
  const hours = Math.ceil((Date.parse(expires) - now.getTime()) / HOUR);
  return `${hours > 48 ? count(Math.round(hours / 24), "day") : count(hours, "hour")} left`;
}
