// What the gateway does about a message's sender before any turn: it takes an invitation's code, records
// a member's direct chat, and tells the owner of a stranger.

import { identityOf } from "../../../../src/core/sender.ts";
import { isOwnerOnly } from "../../core/origins.ts";
import { post } from "../../core/outbox.ts";
import { describeError } from "../../lib/errors.ts";
import type { Log } from "../../server/log.ts";
import type { Invite } from "../../workspace/runtime.ts";
import type { App } from "../app.ts";
import { detailsOf, type Writer } from "../roles/contacts.ts";
import { quotedName } from "../roles/names.ts";
import { idOf, inviteIn, isOpen, redeem } from "./invites.ts";
import { ownerChat } from "./owner-chat.ts";
import { strangerNotices } from "./stranger-notices.ts";

const WELCOME = "Welcome! You can talk to me now. /help lists what else you can do.";
const SPENT = "That code has expired, or has been used. Ask for a new one.";

export function createArrivals(app: App, log: Log) {
  const { people, runtime, outbox, now } = app;
  const notices = strangerNotices(app);

  /** A failure here, as on a full disk, must hold up neither the channel nor a /stop. */
  const warn = (error: unknown) => log.warn(describeError(error));

  async function noteMember(from: Writer): Promise<void> {
    try {
      const isNews = !isOwnerOnly(from.platform) && people.recordContact(from);
      if (isNews && people.roleOf(from) === "owner") await notices.tellOfWaiting();
    } catch (error) {
      warn(error);
    }
  }

  /** Idempotent, since the platform delivers the message again after a crash. */
  async function announce(from: Writer, invite: Invite): Promise<void> {
    const identity = identityOf(from);
    await noteMember(from);
    const to = ownerChat(app, invite.by);
    const who = `\`${identity}\`${quotedName(detailsOf(from).name)}`;
    const text = invite.name
      ? `${invite.name} has joined: ${who} used the code.`
      : `${who} has joined. To write to them by name: \`/people rename ${identity} <name>\``;
    if (to) await post(outbox, to, { text }, { id: `invite:${invite.hash}:joined` });
  }

  /** The code may be from before their removal, so the owner decides. Told once for each code. */
  async function reportRemoved(identity: string, invite: Invite): Promise<void> {
    const to = ownerChat(app, invite.by);
    const text =
      `${people.labelOf(identity)}, who was removed, has sent an invitation's code. ` +
      `To let them back in: \`/people admit ${identity}\`. ` +
      `To cancel the code: \`/people withdraw ${idOf(invite)}\``;
    if (to) await post(outbox, to, { text }, { id: `invite:${invite.hash}:removed` });
  }

  /** True if the message was a code that admits its sender, and needs no other answer. */
  async function join(from: Writer, text: string, answer: (text: string) => Promise<unknown>) {
    const invite = isOwnerOnly(from.platform) ? undefined : inviteIn(text, runtime);
    if (!invite) return false;
    const identity = identityOf(from);
    if (people.removed().includes(identity)) {
      if (isOpen(invite, now())) await reportRemoved(identity, invite);
      return false;
    }
    const standing = people.standingOf(from);
    const hasUsedIt = standing !== undefined && invite.used_by === identity;
    // A member who tries a code, or passes it on, must not use it up.
    if (standing && standing.by !== "*" && !hasUsedIt) return false;

    if (!hasUsedIt) {
      const isWinner =
        isOpen(invite, now()) && (await redeem(runtime, invite, identity, now()).catch(warn));
      // The failure is in the log, and the code is still good.
      if (isWinner === undefined) return false;
      if (!isWinner) {
        // Once for each code, so that a leaked one cannot keep the bot talking to strangers.
        if (!standing)
          await post(outbox, from, { text: SPENT }, { id: `invite:${invite.hash}:spent` });
        return false;
      }
      log.info(`${identity} has joined by invitation.`);
    }
    await answer(WELCOME);
    await announce(from, invite);
    return true;
  }

  return { join, noteMember, noteStranger: (from: Writer) => notices.heard(from).catch(warn) };
}
