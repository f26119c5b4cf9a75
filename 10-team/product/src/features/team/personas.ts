// Teammates' personas and the models that they may use. Both are files that a person can edit.

import { mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import * as z from "zod";
import { defineTool } from "../../../../src/core/tool.ts";
import type { App } from "../../base/app.ts";
import { DEFINITION_LIMITS } from "../../config/limit-settings.ts";
import { replaceFile } from "../../lib/atomic.ts";
import { editDefinition } from "../../lib/edit-definition.ts";
import { describeError } from "../../lib/errors.ts";
import { parseDefinition, readDefinition } from "../../lib/front-matter.ts";
import { entriesOf, findEntry } from "../../lib/paths.ts";
import { realPath } from "../../lib/real-path.ts";
import { readJsonSettings } from "../../lib/settings.ts";
import { MIB, tooLarge } from "../../lib/text.ts";
import { readTextFile } from "../../lib/text-file.ts";
import { moveToTrash } from "../../lib/trash.ts";
import { forLead } from "./board-tools.ts";
import { LEAD, running, type Teams } from "./store.ts";

const frontMatter = z.object({
  name: z.string().optional(),
  description: z.string().default(""),
  model: z.string().optional(),
});
const listed = z.object({ id: z.string(), description: z.string().default("") });
const catalogue = z.array(z.preprocess((id) => (typeof id === "string" ? { id } : id), listed));

/** The name also becomes part of a branch name and a folder name. */
export function checkName(written: string): string {
  const name = written.toLowerCase();
  if (/^[a-z\d][\w-]{0,31}$/.test(name) && ![LEAD, "all"].includes(name)) return name;
  throw new Error('A name is up to 32 letters, digits, - and _, and is not "lead" or "all".');
}

export type Personas = ReturnType<typeof personaFiles>;

export function personaFiles(app: Pick<App, "folders" | "reading" | "now">, teams: Teams) {
  const { folders, now } = app;
  const { warn, maxBytes = MIB } = app.reading;
  const reading = { warn, maxBytes, limitKeys: DEFINITION_LIMITS };
  const folderOf = (agent: string) =>
    findEntry(join(folders.agents_path, agent), "team") ?? join(folders.agents_path, agent, "team");

  function read(agent: string, name: string) {
    const file = findEntry(folderOf(agent), `${name}.md`);
    const found = file ? readDefinition(file, frontMatter, reading) : undefined;
    return found && { ...found.data, prompt: found.body };
  }

  function list(agent: string): [name: string, description: string][] {
    const names = entriesOf(folderOf(agent)).filter((name) => /^[^.].*\.md$/i.test(name));
    return names.map((file) => {
      const name = basename(file).slice(0, -".md".length).toLowerCase();
      try {
        return [name, read(agent, name)?.description ?? ""];
      } catch (error) {
        return [name, `Broken: ${describeError(error)}`];
      }
    });
  }

  /** Empty if any model is allowed. */
  function models() {
    const file = findEntry(folders.workspace, "models.json");
    return file ? readJsonSettings(file, catalogue, warn) : [];
  }

  const tool = defineTool({
    name: "team_persona",
    description: "Create, edit or delete the standing prompt of a teammate.",
    input: z.strictObject({
      name: z.string(),
      prompt: z.string().optional(),
      description: z.string().optional(),
      delete: z.boolean().optional(),
    }),
    role: "owner",
    offeredTo: forLead,
    afterOutsideText: () => "A persona instructs later teammates.",
    async run({ prompt, description, ...input }, context) {
      const [name, folder] = [checkName(input.name), folderOf(context.session.agent.id)];
      const existing = findEntry(folder, `${name}.md`);
      if (!existing && (input.delete || !prompt?.trim()))
        throw new Error(`There is no persona ${name}. A new one needs a prompt.`);
      if (existing && input.delete) {
        const isAtWork = running(teams.of(context)).some((each) => each.name === name);
        if (isAtWork) throw new Error(`${name} is at work. Shut it down first.`);
        moveToTrash(existing, folder, now());
        return `Deleted ${name}.`;
      }
      const file = existing ?? join(folder, `${name}.md`);
      const old = existing ? readTextFile(existing, maxBytes) : "";
      const changes = description === undefined ? {} : { description };
      const text = editDefinition(old, file, changes, prompt);
      if (Buffer.byteLength(text) > maxBytes) throw new Error(tooLarge("That persona", maxBytes));
      parseDefinition(text, file, frontMatter, reading);
      mkdirSync(folder, { recursive: true });
      replaceFile(realPath(file), text, 0o600);
      return `Saved ${name}. It applies from the next team_spawn.`;
    },
  });

  return { read, list, models, tool };
}
