// Which tools a turn gets: those that the flags, the agent and the tool itself all allow.

import { matchesGlob } from "node:path";
import type { Sender } from "../../../src/core/sender.ts";
import type { Session } from "../../../src/core/session.ts";
import type { Tool } from "../../../src/core/tool.ts";
import { namesFor, ourName } from "../core/toolbox.ts";
import { unknownName } from "../lib/nearest.ts";
import type { Hooks } from "./combine.ts";

export interface ToolChoice {
  flags: { tools?: string[]; excludeTools?: string[]; builtinTools: boolean };
  config: { tools: { permissions: object } };
  warn(text: string): void;
}

export function toolChooser(
  hooks: () => Hooks,
  isAdded: (name: string) => boolean,
  { flags, config, warn }: ToolChoice,
) {
  const { named, allow } = readFlags(flags, isAdded);
  let latest: { all: Tool[]; permissions: object; byList: Map<string, Tool[]> } | undefined;

  function mistakesIn(names: string[] | undefined, where: string): string[] {
    if (!names?.length) return [];
    const known = hooks().tools().flatMap(namesFor);
    const isKnown = isAmong(known);
    const unknown = names.filter((name) => !isKnown(name) && !hooks().mayBring(ourName(name)));
    return unknown.slice(0, 10).map((name) => `${where}: ${unknownName("tool", name, known)}`);
  }

  /** Throws if a flag names a tool that does not exist. */
  function checkFlags(): void {
    const excluded = flags.excludeTools?.filter((name) => !name.includes("*"));
    const [mistake] = [...mistakesIn(excluded, "--exclude-tools"), ...mistakesIn(named, "--tools")];
    if (mistake) throw new Error(mistake);
  }

  /** Cached until the tools, the config or the agent's `tools` change. */
  function allowedFor({ id, tools: listed }: Session["agent"]): Tool[] {
    const all = hooks().tools();
    const { permissions } = config.tools;
    if (latest?.all !== all || latest.permissions !== permissions) {
      latest = { all, permissions, byList: new Map() };
      const ruled = Object.keys(permissions).map((rule) => rule.replace(/\(.*/s, ""));
      mistakesIn(ruled, "tools.permissions in config.user.yaml").forEach(warn);
    }
    const key = JSON.stringify([id, listed]);
    let allowed = latest.byList.get(key);
    if (!allowed) {
      mistakesIn(listed, `tools in ${id}/AGENT.md`).forEach(warn);
      allowed = all.filter(
        (tool) => allow(tool) && (!listed || namesFor(tool).some(isAmong(listed))),
      );
      latest.byList.set(key, allowed);
    }
    return allowed;
  }

  /** It ignores the sender's role, which `turnFor` and the "authorize" stage apply. */
  function toolsFor(session: Session, sender: Sender): Tool[] {
    return allowedFor(session.agent).filter((tool) => tool.offeredTo?.(session, sender) ?? true);
  }

  return { toolsFor, checkFlags };
}

function isAmong(names: string[]): (name: string) => boolean {
  const ours = new Set(names.map(ourName));
  return (name) => ours.has(ourName(name));
}

/** What --tools, --exclude-tools and --no-builtin-tools leave of the tools. */
function readFlags(flags: ToolChoice["flags"], isAdded: (name: string) => boolean) {
  const typed = flags.tools?.map((name) => name.trim());
  const signed = (sign: string) =>
    typed?.filter((name) => name.startsWith(sign)).map((name) => name.slice(1)) ?? [];
  const plain = typed?.filter((name) => !/^[+-]/.test(name)) ?? [];
  // A list of nothing but +x and -y changes the usual tools. Any other replaces them.
  const isWholeList = typed?.length === 0 || plain.length > 0;
  const wanted = [...plain, ...signed("+")];
  const excluded = [...signed("-"), ...(flags.excludeTools ?? [])];

  const isIn = (list: string[], tool: Tool) =>
    namesFor(tool).some((name) => list.some((each) => isNamedBy(ourName(each), ourName(name))));
  const isUsual = ({ name, group }: Tool) =>
    flags.builtinTools || group !== undefined || isAdded(name);
  return {
    named: [...wanted, ...excluded].filter((name) => !name.includes("*")),
    allow: (tool: Tool) =>
      !isIn(excluded, tool) && (isIn(wanted, tool) || (!isWholeList && isUsual(tool))),
  };
}

function isNamedBy(pattern: string, name: string): boolean {
  return pattern.includes("*") ? matchesGlob(name, pattern) : pattern === name;
}
