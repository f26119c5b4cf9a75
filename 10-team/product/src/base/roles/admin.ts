// /admin: the owner says who else may use the shell, the files and the administrative commands.
import type { Command } from "../../../../src/core/command.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import { columns } from "../../lib/columns.ts";
import type { Runtime } from "../../workspace/runtime.ts";
import type { People } from "./people.ts";

export function adminCommand(people: People, runtime: Runtime): Feature {
  const admin: Command = {
    name: "admin",
    usage: "[grant | revoke] [id]",
    description: "List the admins, add one or remove one",
    role: "owner",
    readOnly: (args) => /^(list)?$/i.test(args),
    complete: () => ["list", "grant", ...runtime.read().admins.map((id) => `revoke ${id}`)],
    async execute(args, _session, { sender }) {
      if (/^(list)?$/i.test(args)) {
        return columns([
          ["Owners", ["the terminal", ...people.owners()].join(", ")],
          ["Admins", runtime.read().admins.join(", ") || "none"],
        ]);
      }
      const [, verb, typed] = /^(grant|revoke)\s+(.+)/i.exec(args) ?? [];
      if (!verb || !typed) throw new Error("Write /admin grant <id>, revoke <id> or list.");
      const identity = people.identityIn(typed, sender);
      const granting = verb.toLowerCase() === "grant";
      await runtime.change(({ admins }) => {
        const others = admins.filter((id) => id !== identity);
        if (granting) return { admins: [...others, identity] };
        if (others.length === admins.length) throw new Error(`${identity} is not an admin.`);
        return { admins: others };
      });
      return granting
        ? `${identity} is now an admin, and can use the shell and the files.`
        : `${identity} is no longer an admin.`;
    },
  };
  return { commands: () => [admin] };
}
