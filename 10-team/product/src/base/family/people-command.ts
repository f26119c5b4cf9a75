// /people: the owner admits, renames and removes people. Nothing here writes the owner's own files.

import { identityOf, type Sender } from "../../../../src/core/sender.ts";
import { describeError } from "../../lib/errors.ts";
import type { Invite, Settings } from "../../workspace/runtime.ts";
import type { App } from "../app.ts";
import { personOf } from "../roles/directory.ts";
import { isSameName } from "../roles/names.ts";
import { createCourier } from "./courier.ts";
import { adoptedName, checkName } from "./given-names.ts";
import { idOf, isOpen } from "./invites.ts";
import { listPeople } from "./listing.ts";
import { noticeId, openStrangers, type Stranger } from "./strangers.ts";

const USAGE =
  "Write /people alone, or followed by admit <id> [name], ignore <id>, rename <id> <name>, " +
  "remove <name or id>, or withdraw <invitation>.";
const ADMITTED = "The owner has admitted you. If you wrote earlier, please send that again.";

type Action = (app: App, args: string, sender: Sender) => Promise<string>;
const ACTIONS = new Map<string, Action>(
  Object.entries({ admit, ignore, rename, remove, withdraw }),
);

export async function people(app: App, args: string, sender: Sender): Promise<string> {
  if (sender.group) throw new Error("Who is admitted is private. Ask in a direct chat.");
  if (/^(list)?$/i.test(args)) return listPeople(app);
  const [verb, rest] = firstWordOf(args);
  const action = ACTIONS.get(verb.toLowerCase());
  if (!action || !rest) throw new Error(USAGE);
  return await action(app, rest, sender);
}

async function admit(app: App, args: string, sender: Sender): Promise<string> {
  const { people, runtime } = app;
  const [typedId, typedName] = firstWordOf(args);
  const identity = people.identityIn(typedId, sender);
  const stranger = openStrangers(app.workspace).get(identity);
  const standing = people.standingOf(personOf(identity));
  if (standing && standing.by !== "*") {
    await closeNotice(app, stranger, "Admitted.");
    return `${people.labelOf(identity)} is admitted already.`;
  }

  const name = typedName
    ? checkName(app, typedName, identity)
    : (people.givenName(identity) ?? adoptedName(app, stranger?.name ?? ""));
  await runtime.change((old) => withPerson(old, identity, { name, access: "admitted" }));
  if (stranger?.chat) {
    people.recordContact({ ...personOf(identity), ...stranger, chat: stranger.chat, group: false });
  }
  await closeNotice(app, stranger, "Admitted.");
  const admitted = `${people.labelOf(identity)} is admitted, as a plain user.`;
  const naming = !name && `To write to them by name: \`/people rename ${identity} <name>\``;
  return [admitted, !standing && (await welcome(app, identity)), naming].filter(Boolean).join(" ");
}

/** Tells them, and returns a sentence on how that went. */
async function welcome(app: App, identity: string): Promise<string> {
  const to = app.people.directChatOf(identity);
  if (!to) return "They have not been told, as they have never written in a direct chat.";
  try {
    await createCourier(app).send({ to, content: { text: ADMITTED } });
    return "They are being told.";
  } catch (error) {
    return `They have not been told. ${describeError(error)}`;
  }
}

async function ignore(app: App, typed: string, sender: Sender): Promise<string> {
  const identity = app.people.identityIn(typed, sender);
  if (app.people.roleOf(personOf(identity))) {
    throw new Error(`${identity} is admitted. To undo that: \`/people remove ${identity}\``);
  }
  const strangers = openStrangers(app.workspace);
  const stranger = strangers.get(identity);
  if (!stranger) throw new Error(`${identity} has not written. /people lists those who have.`);
  await strangers.save(identity, { ignored: true });
  await closeNotice(app, stranger, "Ignored.");
  return `${identity} is ignored, and is not told so.`;
}

/** Replaces the notice's buttons with the outcome. If it cannot, they stay, and do no harm. */
async function closeNotice(app: App, stranger: Stranger | undefined, text: string): Promise<void> {
  if (!stranger?.told) return;
  const content = { text, concludes: { id: noticeId(stranger.identity), onlyAsEdit: true } };
  await createCourier(app)
    .send({ to: stranger.told, content })
    .catch(() => {});
}

async function rename(app: App, args: string): Promise<string> {
  const [who, typedName] = firstWordOf(args);
  if (!typedName) throw new Error(USAGE);
  const identity = app.people.identify(who);
  const name = checkName(app, typedName, identity);
  await app.runtime.change((old) => withPerson(old, identity, { name }));
  return `${identity} is now called ${name}.`;
}

async function remove(app: App, who: string, sender: Sender): Promise<string> {
  const { people, runtime } = app;
  // Under `*`, someone can be shut out before they have ever written.
  const identity = who.includes(":") ? people.identityIn(who, sender) : people.identify(who);
  const label = people.labelOf(identity);

  await runtime.change((old) => {
    const standing = people.standingOf(personOf(identity));
    if (!standing) throw new Error(`${identity} is not admitted.`);
    if (standing.by === "owner.md") throw new Error(`${label} is in owner.md. Delete them there.`);
    if (standing.role === "owner" && people.owners().every((id) => id === identity)) {
      throw new Error(`${label} is the last owner. Make another with /pair first.`);
    }
    if (identity === identityOf(sender)) {
      throw new Error("That is you. Ask from another owner's account, or in the terminal.");
    }
    return {
      ...withPerson(old, identity, { access: "removed" }),
      owners: old.owners.filter((id) => id !== identity),
      admins: old.admins.filter((id) => id !== identity),
      // Withdraws the invitations that they made, or they could come back with another account.
      invites: old.invites.filter(({ by }) => by !== identity),
    };
  });
  const undo = `\`/people admit ${identity}\` lets them back in, as a plain user.`;
  return `${label} is removed, and their turns and jobs stop. ${undo}`;
}

async function withdraw({ runtime, now }: App, which: string): Promise<string> {
  const isMeant = (invite: Invite) =>
    isOpen(invite, now()) &&
    (["all", idOf(invite)].includes(which.toLowerCase()) || isSameName(invite.name, which));
  let withdrawn: Invite[] = [];
  await runtime.change(({ invites }) => {
    withdrawn = invites.filter(isMeant);
    if (withdrawn.length === 0) throw new Error("No such invitation is open. /people lists them.");
    return { invites: invites.filter((invite) => !withdrawn.includes(invite)) };
  });
  return `Withdrawn: ${withdrawn.map((invite) => invite.name ?? idOf(invite)).join(", ")}.`;
}

function withPerson({ people }: Settings, identity: string, fields: Settings["people"][string]) {
  return { people: { ...people, [identity]: { ...people[identity], ...fields } } };
}

function firstWordOf(text: string): [string, string] {
  const [first = "", rest = ""] = text.split(/\s+(.*)/s);
  return [first, rest];
}
