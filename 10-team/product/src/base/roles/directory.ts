// Finds a person by name, and says where a message reaches them. Only a name that the owner has given
// finds anyone, so nobody can get another's messages by renaming their own account.

import { identityOf, type Origin, type Place, type Role } from "../../../../src/core/sender.ts";
import { isOwnerOnly } from "../../core/origins.ts";
import type { Runtime } from "../../workspace/runtime.ts";
import type { createContacts } from "./contacts.ts";
import { isSameName } from "./names.ts";

const MOST_CANDIDATES = 20;

export interface Recipient {
  identity: string;
  /** Their direct chat. */
  place: Place;
}

interface Sources {
  runtime: Runtime;
  contacts: ReturnType<typeof createContacts>;
  roleOf(person: Pick<Origin, "platform" | "user">): Role | undefined;
  owners(): string[];
  /** The identities that are admitted by their id, and not by `*`. */
  listed(): string[];
  removed(): string[];
  chatIdIsUserId(platform: string): boolean;
}

/** The reverse of `identityOf`. */
export function personOf(identity: string): Pick<Origin, "platform" | "user"> {
  const [platform = "", user = ""] = identity.split(/:(.*)/s);
  return { platform, user };
}

export function createDirectory(sources: Sources) {
  const { runtime, contacts, roleOf, owners, listed, removed, chatIdIsUserId } = sources;
  const givenName = (identity: string) => runtime.read().people[identity]?.name;
  const ownName = (identity: string) => contacts.all().get(identity)?.name || undefined;

  /** Everyone who is admitted. Of those whom `*` admits, only the ones who have written. */
  function everyone(isWanted = (_identity: string) => true): string[] {
    const known = new Set([...listed(), ...contacts.all().keys()]);
    return [...known].filter((identity) => isWanted(identity) && roleOf(personOf(identity)));
  }

  /** The name that the owner gave, or an owner's own name, or else the identity. */
  function nameOf(identity: string): string {
    const isOwner = roleOf(personOf(identity)) === "owner";
    return givenName(identity) ?? (isOwner ? ownName(identity) : undefined) ?? identity;
  }

  function isCalled(identity: string, name: string): boolean {
    const known = nameOf(identity);
    return known !== identity && isSameName(known, name);
  }

  /** Whom an owner's message says that it is from. The terminal speaks for the only owner, if there is one. */
  function signatureOf(owner: Pick<Origin, "platform" | "user">): string {
    const accounts = isOwnerOnly(owner.platform) ? owners() : [identityOf(owner)];
    const names = new Set(accounts.map((id) => givenName(id) ?? ownName(id)));
    return (names.size === 1 && [...names][0]) || "the owner";
  }

  function labelOf(identity: string): string {
    const name = nameOf(identity);
    return name === identity ? identity : `${name} (${identity})`;
  }

  /** Undefined until they have written in one: most platforms let no bot write first. */
  function directChatOf(identity: string): Place | undefined {
    const chat = contacts.all().get(identity)?.chat;
    return chat === undefined ? undefined : { platform: personOf(identity).platform, chat };
  }

  /** Their direct chat, also if Brine has no record of it. The platform may then refuse a message. */
  function addressOf(identity: string): Place | undefined {
    const { platform, user } = personOf(identity);
    return (
      directChatOf(identity) ?? (chatIdIsUserId(platform) ? { platform, chat: user } : undefined)
    );
  }

  /**
   * The identity of the one admitted person who is meant. The error holds no untrusted name, and
   * names other people only if `isPrivate`, since a group must not learn who is admitted.
   */
  function identify(nameOrId: string, { isPrivate = true } = {}): string {
    const wanted = nameOrId.trim();
    const hasId = (id: string) => [id, personOf(id).user].includes(wanted);
    const named = listed().filter((id) => isCalled(id, wanted));
    const matches = everyone((id) => hasId(id) || named.includes(id));
    const [match, another] = matches;
    if (match && !another) return match;
    if (match) {
      const who = isPrivate ? listOf(matches) : "several people";
      throw new Error(`"${wanted}" could be ${who}. Give the id.`);
    }
    const gone = removed().find((id) => hasId(id) || isCalled(id, wanted));
    if (gone) throw new Error(`${nameOf(gone)} has been removed.`);

    const unknown = `Nobody who is admitted has the name or id "${wanted}".`;
    if (!isPrivate) throw new Error(`${unknown} /people lists them, in a direct chat.`);
    const written = contacts.all();
    const claimants = everyone((id) => isSameName(written.get(id)?.name || undefined, wanted));
    const advice =
      claimants.length > 0
        ? `The account of ${listOf(claimants)} goes by it, which proves nothing. ` +
          "The owner can confirm a name with /people rename <id> <name>."
        : `Admitted: ${listOf(everyone()) || "nobody"}.`;
    throw new Error(`${unknown} ${advice}`);
  }

  function listOf(identities: string[]): string {
    const more = identities.length - MOST_CANDIDATES;
    const shown = identities.slice(0, MOST_CANDIDATES).map(labelOf);
    return [...shown, ...(more > 0 ? [`and ${more} more`] : [])].join(", ");
  }

  /**
   * Throws if the name is unknown or ambiguous, or if no message can reach that person. `asker` is
   * whoever will read the error.
   */
  function find(nameOrId: string, asker?: Pick<Origin, "group">): Recipient {
    const identity = identify(nameOrId, { isPrivate: asker?.group === false });
    const place = addressOf(identity);
    if (place) return { identity, place };
    const advice = "Ask them to send it any message in a direct chat.";
    throw new Error(`The bot has no direct chat with ${labelOf(identity)} yet. ${advice}`);
  }

  const names = { givenName, ownName, nameOf, isCalled, signatureOf, labelOf };
  return { ...names, everyone, directChatOf, addressOf, identify, find };
}
