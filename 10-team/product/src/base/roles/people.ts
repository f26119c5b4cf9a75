// Says what role a person has. It goes by the id that their platform vouches for, and nothing else.

import { identityOf, type Origin, type Role } from "../../../../src/core/sender.ts";
import type { PlatformSettings } from "../../core/channel.ts";
import { isOwnDoor } from "../../core/origins.ts";
import type { Runtime } from "../../workspace/runtime.ts";

interface Options {
  /** The identities in owner.md. */
  written(): string[];
  runtime: Runtime;
  settingsOf(platform: string): PlatformSettings | undefined;
  /** The terminal is the owner, unless it asks to be less. */
  terminalRole?: Role;
}

/** Where ids are numbers, anything else is a name, which would never match. */
export function isUserId(platform: string, user: string): boolean {
  return (["telegram", "discord"].includes(platform) ? /^\d+$/ : /^[^\s@*]\S{0,199}$/).test(user);
}

export type People = ReturnType<typeof people>;

export function people({ written, runtime, settingsOf, terminalRole = "owner" }: Options) {
  const owners = () => [...written(), ...runtime.read().owners];

  /** Undefined for a stranger. */
  function roleOf(person: Pick<Origin, "platform" | "user">): Role | undefined {
    const identity = identityOf(person);
    if (person.platform === "cli") return terminalRole;
    if (isOwnDoor(person.platform) || owners().includes(identity)) return "owner";
    if (runtime.read().admins.includes(identity)) return "admin";
    const allowed = settingsOf(person.platform)?.allowed_user_ids ?? [];
    return allowed.some((id) => ["*", person.user, identity].includes(id)) ? "user" : undefined;
  }

  /** The users of a platform who are admitted by their id, the owners first. */
  function named(platform: string): string[] {
    const prefix = identityOf({ platform, user: "" });
    const trusted = [...owners(), ...runtime.read().admins].filter((id) => id.startsWith(prefix));
    const users = [...trusted, ...(settingsOf(platform)?.allowed_user_ids ?? [])];
    const ids = users.map((id) => (id.startsWith(prefix) ? id.slice(prefix.length) : id));
    return [...new Set(ids)].filter((id) => isUserId(platform, id));
  }

  async function addOwner(identity: string): Promise<void> {
    await runtime.change((old) => ({ owners: [...new Set([...old.owners, identity])] }));
  }

  return { roleOf, owners, named, addOwner };
}
