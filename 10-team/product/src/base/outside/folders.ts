// The folders whose files become instructions: skills, templates, jobs and notes.

import type { App } from "../app.ts";

export function instructionFolders({ folders, project, extensions, skills }: App): string[] {
  return [
    folders.skills_path,
    folders.crons_path,
    folders.memories_path,
    folders.prompts_path,
    ...project.promptFolders,
    ...extensions.brought.prompts,
    ...extensions.brought.skills,
    ...skills.list().map(({ folder }) => folder),
  ];
}
