// Decides a person's role. Only the id that their platform reports counts, never a display name.

import {
  identityOf,
  type Origin,
  type Place,
  type Role,
  TERMINAL,
} from "../../../../src/core/sender.ts";
import { isOwnerOnly } from "../../core/origins.ts";
import type { Reading } from "../../lib/settings.ts";
import type { Runtime } from "../../workspace/runtime.ts";
import { channelsIn } from "../channels/define.ts";
import { platformSettingsOf } from "../channels/settings.ts";
import type { Site } from "../definition.ts";
import { createContacts } from "./contacts.ts";
import { createDirectory, personOf } from "./directory.ts";
import { ownerFile } from "./owner-file.ts";

/** For a platform that does not define `userId`: anything but an @name or a wildcard. */
const ANY_ID = /^[^\s@*]\S{0,199}$/;

interface Standing {
  role: Role;
  /** How they were admitted. */
  by: "owner.md" | "paired" | "/admin" | "invited" | "admitted" | "allowed_user_ids" | "*";
}

export type People = ReturnType<typeof createPeople>;

export function createPeople(site: Site, runtime: Runtime, reading: Reading) {
  const { workspace, definitions, as: terminalRole = "owner" } = site.options;
  const channels = new Map(channelsIn(definitions).map((channel) => [channel.name, channel]));
  const isUserId = (platform: string, id: string) =>
    (channels.get(platform)?.userId ?? ANY_ID).test(id);
  const chatIdIsUserId = (platform: string) => channels.get(platform)?.chatIdIsUserId ?? false;
  const allowedOn = (name: string) => platformSettingsOf(site, name)?.allowed_user_ids ?? [];
  const ownersInFile = ownerFile(workspace, reading, isUserId);
  const platforms = [...channels.keys()];
  const contacts = createContacts(workspace);
  const owners = () => [...ownersInFile(), ...runtime.read().owners];

  /** For an account on a chat platform. Undefined for a stranger. */
  function standingOf(person: Pick<Origin, "platform" | "user">): Standing | undefined {
    const identity = identityOf(person);
    const { owners: paired, admins, people } = runtime.read();
    if (ownersInFile().includes(identity)) return { role: "owner", by: "owner.md" };
    if (paired.includes(identity)) return { role: "owner", by: "paired" };
    if (admins.includes(identity)) return { role: "admin", by: "/admin" };
    const access = people[identity]?.access;
    if (access) return access === "removed" ? undefined : { role: "user", by: access };
    const allowed = allowedOn(person.platform);
    if (allowed.includes(person.user) || allowed.includes(identity)) {
      return { role: "user", by: "allowed_user_ids" };
    }
    return allowed.includes("*") ? { role: "user", by: "*" } : undefined;
  }

  /** Undefined for a stranger. */
  function roleOf(person: Pick<Origin, "platform" | "user">): Role | undefined {
    if (person.platform === TERMINAL.platform) return terminalRole;
    return isOwnerOnly(person.platform) ? "owner" : standingOf(person)?.role;
  }

  /** The users of a platform who are admitted by their id and not by `*`, the owners first. */
  function named(platform: string): string[] {
    const prefix = identityOf({ platform, user: "" });
    const { admins, people } = runtime.read();
    const saved = [...owners(), ...admins, ...Object.keys(people)];
    const users = [...saved.filter((id) => id.startsWith(prefix)), ...allowedOn(platform)];
    const ids = users.map((id) => (id.startsWith(prefix) ? id.slice(prefix.length) : id));
    return [...new Set(ids)].filter(
      (user) => isUserId(platform, user) && roleOf({ platform, user }),
    );
  }

  function listed(): string[] {
    return platforms.flatMap((platform) =>
      named(platform).map((user) => identityOf({ platform, user })),
    );
  }

  /** Those whom the owner has removed, and who have got no role since. */
  function removed(): string[] {
    const { people } = runtime.read();
    const marked = Object.keys(people).filter((id) => people[id]?.access === "removed");
    return marked.filter((identity) => !roleOf(personOf(identity)));
  }

  /** The identity of the removed person whose direct chat this is, if it is one. */
  function removedIn({ platform, chat }: Place): string | undefined {
    return removed().find((identity) => {
      const place = directory.addressOf(identity);
      return place?.platform === platform && place.chat === chat;
    });
  }

  /** Accepts `<platform>:42`, or just `42` for the platform that the owner is writing from. */
  function identityIn(typed: string, from: Pick<Origin, "platform">): string {
    const prefix = personOf(typed).platform.toLowerCase();
    const [platform, user] = platforms.includes(prefix)
      ? [prefix, personOf(typed).user]
      : [from.platform, typed];
    const isValid = platforms.includes(platform) && isUserId(platform, user);
    if (!isValid) throw new Error("Give the person's id as <platform>:<id>. A name will not do.");
    return identityOf({ platform, user });
  }

  async function addOwner(identity: string): Promise<void> {
    await runtime.change((old) => ({ owners: [...new Set([...old.owners, identity])] }));
  }

  const directory = createDirectory({
    runtime,
    contacts,
    roleOf,
    owners,
    listed,
    removed,
    chatIdIsUserId,
  });
  const decisions = { roleOf, standingOf, owners, named, removed, addOwner, isUserId, identityIn };
  return { ...decisions, ...directory, removedIn, recordContact: contacts.record };
}
