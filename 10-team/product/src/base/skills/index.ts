// Skills: the prompt carries each one's name and description, and a tool fetches the rest.
import * as z from "zod";
import { envelope } from "../../../../src/core/envelope.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import { defineTool } from "../../../../src/core/tool.ts";
import { firstPart, type OutputLimits } from "../../lib/clip.ts";
import { skillCommands } from "./commands.ts";
import { findSkill, instructionsOf, type SkillLibrary } from "./library.ts";

const skillInput = z.strictObject({ name: z.string() });

export function skills(library: SkillLibrary, limits: OutputLimits): Feature {
  const offered = () => library.list().filter((skill) => !skill.userOnly);

  const loadSkill = defineTool({
    name: "load_skill",
    step: "Reading a skill",
    returnsStoredText: true,
    description: "Get the full instructions of one of the skills listed in the system prompt.",
    input: skillInput,
    readOnly: true,
    role: "user",
    offeredTo: (session) => session.agent.allowSkills,
    async run({ name }) {
      const skill = findSkill(offered(), name);
      const whole = instructionsOf(skill);
      const part = firstPart(whole, limits);
      return part === whole ? whole : `${part}\n[Cut here. The rest is in ${skill.file}.]`;
    },
  });

  return {
    stages: { prompt: "skills" },
    tools: [loadSkill],
    openFolders: library.openFolders,
    commands: () => skillCommands(library.list()),
    prompt(_session, tools) {
      const listed = tools.includes(loadSkill) ? offered() : [];
      if (listed.length === 0) return [];
      const lines = listed.map((skill) => `- ${skill.name}: ${skill.description}`);
      const advice =
        "When a task fits one of these, call load_skill first and follow what it says.";
      return [`## Skills\n\n${advice}\n\n${envelope("skills", lines.join("\n"))}`];
    },
  };
}
