// Invitations: one-time codes that admit a plain user. Only a code's hash is stored.

import { hash } from "node:crypto";
import type { Feature } from "../../../../src/core/feature.ts";
import type { Invite, Runtime } from "../../workspace/runtime.ts";
import { ALPHABET, randomCode } from "../roles/codes.ts";

/** 78 bits: too many to guess, even offline from the hash, so tries need no rate limit. */
const LENGTH = 16;
const CODE = new RegExp(`\\b[${ALPHABET}]{${LENGTH}}\\b`, "gi");

const hashOf = (code: string) => hash("sha256", code.toUpperCase());

export function newCode(): { code: string; hash: string } {
  const code = randomCode(LENGTH);
  return { code, hash: hashOf(code) };
}

/** What /people calls an invitation. */
export const idOf = (invite: Invite) => invite.hash.slice(0, 6);

export function isOpen(invite: Invite, now: Date): boolean {
  return !invite.used_by && now.getTime() < Date.parse(invite.expires);
}

/** The code may be anywhere in the text, since people paste a whole invitation. */
export function inviteIn(text: string, runtime: Runtime): Invite | undefined {
  const codes = text.match(CODE);
  const invites = codes ? runtime.read().invites : [];
  if (invites.length === 0) return undefined;
  const hashes = new Set(codes?.map(hashOf));
  return invites.find((invite) => hashes.has(invite.hash));
}

/** Takes the one use of an invitation, and admits that person, in one write. */
export async function redeem(runtime: Runtime, wanted: Invite, identity: string, now: Date) {
  let isWinner = false;
  await runtime.change(({ invites, people }) => {
    const invite = invites.find((each) => each.hash === wanted.hash && isOpen(each, now));
    if (!invite) return {};
    isWinner = true;
    const name = invite.name ?? people[identity]?.name;
    return {
      invites: invites.map((each) => (each === invite ? { ...each, used_by: identity } : each)),
      people: { ...people, [identity]: { name, access: "invited" } },
    };
  });
  return isWinner;
}

/** Keeps a code from the model and the session, as when the owner replies to an invitation. */
export function hideCodes(runtime: Runtime): Feature {
  const hide = (text: string) =>
    inviteIn(text, runtime) ? text.replace(CODE, "[an invitation's code]") : text;
  return {
    input: (message) => ({
      ...message,
      content: message.content.map((block) =>
        block.type === "text" ? { ...block, text: hide(block.text) } : block,
      ),
      notes: message.notes?.map(hide),
    }),
  };
}
