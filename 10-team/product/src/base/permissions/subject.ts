// What rules with a pattern are matched against: a call's command line, or its address.
import type { ToolCall } from "../../../../src/core/tool.ts";
import { ourName } from "../../core/toolbox.ts";
import { ANY, fits, type Rule } from "./rule.ts";

export interface Subject {
  /** For `deny` and `ask` rules, which match broadly. "maybe" if the call cannot be analysed. */
  matches(rule: Rule): "yes" | "maybe" | "no";
  /** For `allow`, which matches strictly. Several rules may cover one call between them. */
  isCoveredBy(rules: Rule[]): boolean;
  /** The narrow rules to add to `rules` so that the call is covered. Empty if none would do. */
  suggest(rules: Rule[]): string[];
}

/** Undefined for a tool whose rules take no pattern. */
export async function subjectOf({ tool, input }: ToolCall, hostTools: string[]) {
  const { command, url } = Object(input);
  const name = ourName(tool.name);
  if (hostTools.includes(name)) return address(name, URL.parse(String(url)));
  if (name !== "bash") return undefined;
  const { commandLine } = await import("./shell/index.ts");
  // An extension's own `bash` may take other input.
  return commandLine(typeof command === "string" ? command : ANY);
}

function address(tool: string, url: URL | null): Subject {
  const name = url?.hostname.replace(/\.$/, "") ?? "";
  const port = url?.port || (url?.protocol === "http:" ? "80" : "443");
  const own = url?.port ? `${name}:${port}` : name;
  const isNamed = (hosts: string[], pattern = "") =>
    hosts.some((host) => fits(host, pattern.replace("*", ANY)));
  return {
    matches({ host }) {
      const hosts = [name, `${name}:${port}`];
      return isNamed(hosts, host) || isNamed(hosts, `*.${host}`) ? "yes" : "no";
    },
    isCoveredBy: (rules) => rules.some(({ host }) => isNamed([own, `${name}:${port}`], host)),
    suggest: () => (/^[\w.:[\]-]+$/.test(own) ? [`${tool}(${own})`] : []),
  };
}
