// Checks the names of tools in rules and in agents' lists. A mistyped one is a limit that does not hold.

import { hostToolsIn, parseRule } from "../../base/permissions/rule.ts";
import { ourName } from "../../core/toolbox.ts";
import { describeError } from "../../lib/errors.ts";
import { didYouMean } from "../../lib/nearest.ts";
import { count, excerpt } from "../../lib/text.ts";
import { runtimeConfig } from "../../workspace/runtime.ts";
import type { Check, Say } from "./checks.ts";
import type { Subject } from "./subject.ts";

export function toolsCheck(subject: Subject): Check {
  const { config, options } = subject;

  function run(say: Say): void {
    const hostTools = hostToolsIn(options.definitions);
    const servers = subject.toolGroups.map(ourName);
    const known = [...subject.toolNames.map(ourName), ...servers];
    // Packages are not loaded here, and one of them may bring the tool.
    const isSure = config.packages.length === 0;

    function need(tool: string, where: string, isLimit = false): void {
      const name = ourName(tool);
      if (known.includes(name) || servers.some((group) => name.startsWith(`${group}__`))) return;
      const server = /^\w+?__.+?(?=__)/.exec(name)?.[0];
      const hint = didYouMean(server ?? name, known);
      const text = `${where}: There is no tool "${excerpt(tool, 80)}".${hint}`;
      if (isLimit && isSure) say.fault(text);
      else say.warning(text);
    }

    const rules = Object.entries(config.tools.permissions);
    for (const [rule, effect] of rules) {
      need(
        parseRule(rule, hostTools).tool,
        "tools.permissions in config.user.yaml",
        effect !== "allow",
      );
    }
    for (const { id, tools = [] } of subject.agents(say).all()) {
      for (const tool of tools) need(tool, `tools in ${id}/AGENT.md`);
    }
    const saved = runtimeConfig(options.workspace, subject.reading(say)).read().saved_rules;
    for (const { allow } of saved) {
      try {
        need(parseRule(allow, hostTools).tool, "saved_rules in config.runtime.yaml");
      } catch (error) {
        say.warning(`saved_rules in config.runtime.yaml: ${allow} ${describeError(error)}.`);
      }
    }
    say.ok(`${count(rules.length, "rule")} in the config, and ${saved.length} saved`);
  }

  return { name: "tools", fix: "Correct the name, or remove it. /status lists the tools.", run };
}
