// Checks of what is written in Markdown: agents, skills and templates.

import { skillLibrary } from "../../base/skills/library.ts";
import { promptTemplates } from "../../base/templates/index.ts";
import { describeError } from "../../lib/errors.ts";
import { unknownName } from "../../lib/nearest.ts";
import { foldersWith } from "../../lib/paths.ts";
import { surveyFolder } from "../../lib/scaffold.ts";
import { scaffoldOf } from "../../workspace/open.ts";
import { type Check, listOf, type Say } from "./checks.ts";
import type { Subject } from "./subject.ts";

export const MEND = "Correct that file, or move it out of the workspace.";

/** Reports a fault unless the agent exists, or the next start will add it. `by` is what names it. */
export function needAgent(subject: Subject, id: string, by: string, say: Say): void {
  const ids = subject.agents(say).ids();
  const same = (other = "") => other.toLowerCase() === id.toLowerCase();
  if (ids.some(same)) return;
  const isComing = surveyFolder(scaffoldOf(subject.options, subject.folders)).some((file) => {
    const isDue = file.state === "new" || ids.length === 0;
    return isDue && same(/^agents\/(.+)\/AGENT\.md$/.exec(file.name)?.[1]);
  });
  if (isComing) return;
  const fix = `Name another agent there, or write ${subject.folders.agents_path}/${id}/AGENT.md.`;
  say.fault(`${by}: ${unknownName("agent", id, ids)}`, fix);
}

const namesOf = (found: { name: string }[]) => found.map(({ name }) => name);

export function definitionChecks(subject: Subject): Check[] {
  const { config, folders, reading } = subject;

  function agents(say: Say): void {
    const library = subject.agents(say);
    const valid = foldersWith(folders.agents_path, "AGENT.md", say.warning).flatMap(({ id }) => {
      try {
        return library.load(id).id;
      } catch (error) {
        say.fault(`The agent "${id}" cannot be used. ${describeError(error)}`);
        return [];
      }
    });
    say.ok(listOf(valid, "agent"));
    needAgent(subject, config.default_agent, "default_agent", say);
  }

  function skills(say: Say): void {
    say.ok(listOf(namesOf(skillLibrary(folders, [], reading(say)).list()), "skill"));
  }

  function prompts(say: Say): void {
    const found = promptTemplates([folders.prompts_path], () => [], reading(say), config.limits)();
    say.ok(listOf(namesOf(found), "template"));
  }

  return [
    { name: "agents", fix: MEND, run: agents },
    { name: "skills", fix: MEND, run: skills },
    { name: "templates", fix: MEND, run: prompts },
  ];
}
