// For `doctor`: checks each server's entry, without starting it or using the network.
import { existsSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import type { Check, Say } from "../../cli/doctor/checks.ts";
import type { Env } from "../../lib/env.ts";
import { resolvePath } from "../../lib/paths.ts";
import { loginCommand, loginsIn } from "./logins.ts";
import { type Entry, entriesOf, type McpSettings } from "./settings.ts";

export function mcpCheck(settings: McpSettings, workspace: string, env: Env): Check {
  function missingFrom(entry: Entry): string | undefined {
    const { command } = entry;
    if (!command) return undefined;
    const cwd = resolvePath(workspace, entry.cwd ?? ".");
    if (!existsSync(cwd)) return `its cwd, ${cwd}, does not exist`;
    const path = /[\\/]/.test(command) ? "." : (entry.env.PATH ?? env.PATH ?? "");
    const files = path.split(delimiter).map((folder) => resolve(cwd, folder, command));
    if (files.some((file) => existsSync(file) || existsSync(`${file}.exe`))) return undefined;
    const [program, more] = command.split(" ");
    return more ? `what follows ${program} belongs in args` : `there is no program ${command}`;
  }

  function checkLogin(entry: Entry, say: Say): void {
    const start = `${entry.name}: ${entry.where}`;
    const { grant, needed } = loginsIn(workspace).read(entry) ?? {};
    const hasExpired = !grant?.refresh_token && Date.parse(grant?.expires_at ?? "") < Date.now();
    if (needed || hasExpired || (entry.oauth && !grant)) {
      say.warning(`${entry.name} needs a login.`, `Run ${loginCommand(entry)}`);
    } else if (grant) say.ok(`${start}, logged in, not tried`);
    else say.ok(`${start}, not tried. If it needs a login, run ${loginCommand(entry)}`);
  }

  return {
    name: "mcp",
    fix: "Fix it under mcp.servers in config.user.yaml, or give it enabled: false.",
    run(say) {
      for (const entry of entriesOf(settings)) {
        const { name, enabled, url, headers } = entry;
        const mistake = entry.mistake ?? missingFrom(entry);
        const inClear = /^http:\/\/(?!(localhost|127\.0\.0\.1|\[::1\])([:/]|$))/i.test(url);
        if (!enabled) say.note(`${name} is turned off.`);
        else if (mistake) say.fault(`${name} cannot start: ${mistake}.`);
        else if (inClear && Object.keys(headers).length > 0) {
          say.warning(`${name} is sent its headers unencrypted.`, "Use an https address.");
        } else if (entry.usesOauth) checkLogin(entry, say);
        else say.ok(`${name}: ${entry.where}, not tried`);
      }
    },
  };
}
