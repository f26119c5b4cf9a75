// Which tools a turn is offered: those that the flags, the agent and the tool itself all allow.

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

  function mistakesIn(names: string[] | undefined, where: string): string[] {
    if (!names?.length) return [];
    const known = hooks().tools().flatMap(namesFor);
    const isKnown = isAmong(known);
    const unknown = names.filter((name) => !isKnown(name) && !hooks().mayBring(ourName(name)));
    return unknown.slice(0, 10).map((name) => `${where}: ${unknownName("tool", name, known)}`);
  }

  /** Throws if a flag names a tool that does not exist. */
  function checkFlags(): void {
    const [mistake] = mistakesIn(named, "--tools");
    if (mistake) throw new Error(mistake);
  }

  function toolsFor(session: Session, sender: Sender): Tool[] {
    const { id, tools: own } = session.agent;
    const ruled = Object.keys(config.tools.permissions).map((rule) => rule.replace(/\(.*/s, ""));
    mistakesIn(ruled, "tools.permissions in config.user.yaml").forEach(warn);
    mistakesIn(own, `tools in ${id}/AGENT.md`).forEach(warn);
    const offered = hooks()
      .tools()
      .filter((tool) => tool.offeredTo?.(session, sender) ?? true);
    return offered.filter((tool) => allow(tool) && (!own || namesFor(tool).some(isAmong(own))));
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
