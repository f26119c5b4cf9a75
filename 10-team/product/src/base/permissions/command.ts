// /permissions: lists every rule and chat grant, and revokes them.

import { hash } from "node:crypto";
import type { Command } from "../../../../src/core/command.ts";
import { editConfig } from "../../config/edit-config.ts";
import type { Grant } from "../../core/consent.ts";
import { columns } from "../../lib/columns.ts";
import { excerpt, revealed } from "../../lib/text.ts";
import { keyOf } from "../../lib/yaml.ts";
import type { Configured } from "./decide.ts";
import type { Grants } from "./grants.ts";
import type { Saved } from "./saved.ts";

const USAGE = "[revoke <id|all>]";
const HEADINGS = { config: "In config.user.yaml", saved: "Saved", chat: "For one chat" };

interface Item {
  /** A hash of the item, so that it stays the same when other items are revoked. */
  id: string;
  where: keyof typeof HEADINGS;
  rule: string;
  about: string;
  revoke(): Promise<void>;
}

export function permissionsCommand(
  workspace: string,
  configured: Configured,
  saved: Saved,
  grants: Grants,
): Command {
  async function removeFromConfig(rule: string): Promise<void> {
    // `editConfig` ignores case, spaces and dashes in a key, so it might remove the wrong rule.
    if (Object.keys(configured).some((other) => other !== rule && keyOf(other) === keyOf(rule))) {
      throw new Error(
        `Another rule is spelled much like ${rule}. Remove it from config.user.yaml.`,
      );
    }
    await editConfig(workspace, [[["tools", "permissions", rule], undefined]]);
    delete configured[rule];
  }

  async function items(): Promise<Item[]> {
    const all: Omit<Item, "id">[] = [];
    for (const [rule, about] of Object.entries(configured)) {
      all.push({ where: "config", rule, about, revoke: () => removeFromConfig(rule) });
    }
    for (const each of saved.list()) {
      const about = each.job ? `allow, for the job ${each.job}` : "allow";
      all.push({ where: "saved", rule: each.allow, about, revoke: () => saved.remove(each) });
    }
    for (const job of await grants.list()) {
      const [rule, about] = [job.data.rule ?? job.data.tool, describe(job.data)];
      all.push({ where: "chat", rule, about, revoke: () => grants.drop(job) });
    }
    return all.map((item) => ({ ...item, id: hash("sha256", JSON.stringify(item)).slice(0, 5) }));
  }

  async function revoke(all: Item[], wanted: string): Promise<string> {
    const isAll = wanted.toLowerCase() === "all";
    const chosen = all.filter(({ id, rule, where }) => {
      if (id === wanted.toLowerCase()) return true;
      // A config rule is revoked only by id, so that revoking a grant never removes a deny rule.
      return where !== "config" && (isAll || rule === wanted);
    });
    if (chosen.length === 0) {
      if (isAll) return "There is no saved rule or chat grant to revoke.";
      throw new Error(`Nothing has the id "${excerpt(wanted, 80)}". /permissions lists the ids.`);
    }
    for (const item of chosen) await item.revoke();
    return chosen.map((item) => `Revoked ${lineOf(item)}`).join("\n");
  }

  return {
    name: "permissions",
    usage: USAGE,
    description: "List what may run without asking, or revoke it",
    role: "owner",
    urgent: true,
    readOnly: (args) => !args,
    complete: () => ["revoke", "revoke all"],
    async execute(args) {
      if (!args) return listing(await items());
      const [, wanted] = /^revoke\s+(.+)$/is.exec(args) ?? [];
      if (!wanted) throw new Error(`Write /permissions ${USAGE}.`);
      return await revoke(await items(), wanted);
    },
  };
}

function describe({ source, session, role, concern }: Grant): string {
  const who = { owner: "the owner", admin: "admins", user: "anyone" }[role];
  const where = `for ${who} in ${source}, session ${session.slice(0, 8)}`;
  return `allow, ${where}${concern ? ` (${concern})` : ""}`;
}

function lineOf({ rule, about }: Item): string {
  return revealed(`${rule}: ${about}`);
}

function listing(all: Item[]): string {
  if (all.length === 0) return "There are no rules, and nothing is allowed for a chat.";
  const sections = [...Map.groupBy(all, ({ where }) => where)].map(([where, own]) => {
    return `${HEADINGS[where]}:\n${columns(own.map((item) => [item.id, lineOf(item)]))}`;
  });
  const how =
    "/permissions revoke <id> removes one. /permissions revoke all removes every saved rule and grant.";
  return [...sections, how].join("\n\n");
}
