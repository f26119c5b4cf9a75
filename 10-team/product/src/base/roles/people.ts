// Decides a person's role. Only the id that their platform reports counts, never a display name.

import { identityOf, type Origin, type Role, TERMINAL } from "../../../../src/core/sender.ts";
import { isOwnerOnly } from "../../core/origins.ts";
import type { Reading } from "../../lib/settings.ts";
import type { Runtime } from "../../workspace/runtime.ts";
import { channelsIn } from "../channels/define.ts";
import { platformSettingsOf } from "../channels/settings.ts";
import type { Site } from "../definition.ts";
import { ownerFile } from "./owner-file.ts";

/** For a platform that does not define `userId`: anything but an @name or a wildcard. */
const ANY_ID = /^[^\s@*]\S{0,199}$/;

export type People = ReturnType<typeof createPeople>;

export function createPeople(site: Site, runtime: Runtime, reading: Reading) {
  const { workspace, definitions, as: terminalRole = "owner" } = site.options;
  const idFormats = new Map(channelsIn(definitions).map(({ name, userId }) => [name, userId]));
  const isUserId = (platform: string, id: string) => (idFormats.get(platform) ?? ANY_ID).test(id);
  const allowedOn = (name: string) => platformSettingsOf(site, name)?.allowed_user_ids ?? [];
  const ownersInFile = ownerFile(workspace, reading, isUserId);
  const owners = () => [...ownersInFile(), ...runtime.read().owners];

  /** Undefined for a stranger. */
  function roleOf(person: Pick<Origin, "platform" | "user">): Role | undefined {
    const identity = identityOf(person);
    if (person.platform === TERMINAL.platform) return terminalRole;
    if (isOwnerOnly(person.platform) || owners().includes(identity)) return "owner";
    if (runtime.read().admins.includes(identity)) return "admin";
    const allowed = allowedOn(person.platform);
    return allowed.some((id) => ["*", person.user, identity].includes(id)) ? "user" : undefined;
  }

  /** The users of a platform who are admitted by their id and not by `*`, the owners first. */
  function named(platform: string): string[] {
    const prefix = identityOf({ platform, user: "" });
    const trusted = [...owners(), ...runtime.read().admins].filter((id) => id.startsWith(prefix));
    const users = [...trusted, ...allowedOn(platform)];
    const ids = users.map((id) => (id.startsWith(prefix) ? id.slice(prefix.length) : id));
    return [...new Set(ids)].filter((id) => isUserId(platform, id));
  }

  async function addOwner(identity: string): Promise<void> {
    await runtime.change((old) => ({ owners: [...new Set([...old.owners, identity])] }));
  }

  return { roleOf, owners, named, addOwner, isUserId };
}
