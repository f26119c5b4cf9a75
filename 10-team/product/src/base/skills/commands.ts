// /skills, and a /skill:<name> for each skill, with which the user starts that skill directly.
import type { Command } from "../../../../src/core/command.ts";
import { envelope } from "../../../../src/core/envelope.ts";
import { columns } from "../../lib/columns.ts";
import { excerpt } from "../../lib/text.ts";
import { findSkill, instructionsOf, type Skill } from "./library.ts";

export function skillCommands(all: Skill[]): Command[] {
  const skills: Command = {
    name: "skills",
    usage: "[name]",
    description: "List the skills, or show one; /skill:name uses one",
    readOnly: true,
    complete: () => all.map(({ name }) => name),
    async execute(args, { agent }) {
      if (args) {
        const { name, description, file, body } = findSkill(all, args);
        return `${name}: ${description}\n${file}\n\n${body}`;
      }
      const list = columns(all.map(({ name, description }) => [name, excerpt(description, 60)]));
      const hint = `\n\n${agent.name} is not told of these. To change that, set allow_skills in its AGENT.md.`;
      return all.length === 0 ? "There are no skills." : list + (agent.allowSkills ? "" : hint);
    },
  };
  return [skills, ...all.map(commandFor)];
}

function commandFor(skill: Skill): Command {
  return {
    name: `skill:${skill.name}`,
    usage: "[request]",
    description: skill.description,
    async execute(args) {
      const instructions = envelope("skill", instructionsOf(skill), { name: skill.name });
      return { prompt: [instructions, args || `Follow the skill ${skill.name}.`] };
    },
  };
}
