// Finds skills on disk. A skill is a folder with a SKILL.md, in the Agent Skills format.
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import * as z from "zod";
import { type Folders, fillIn } from "../../config/folders.ts";
import { PROMPT_LIMITS } from "../../config/limit-settings.ts";
import type { Asker, OpenFolder } from "../../core/reach.ts";
import { diskCache, type Watch } from "../../lib/disk-cache.ts";
import { describeError } from "../../lib/errors.ts";
import { fileCache } from "../../lib/file-cache.ts";
import { readDefinition } from "../../lib/front-matter.ts";
import { lastGood } from "../../lib/last-good.ts";
import { unknownName } from "../../lib/nearest.ts";
import { entriesOf, foldersWith } from "../../lib/paths.ts";
import type { Reading } from "../../lib/settings.ts";
import { excerpt } from "../../lib/text.ts";

export interface Skill {
  /** The name of its folder. */
  id: string;
  name: string;
  description: string;
  body: string;
  folder: string;
  file: string;
  /** The model is not told of it. */
  userOnly: boolean;
}

/** The rules of the Agent Skills format. A skill that breaks them still loads. */
const STANDARD_NAME = /^(?=.{1,64}$)[\p{Ll}\p{Lo}\d]+(-[\p{Ll}\p{Lo}\d]+)*$/u;
const LONGEST_DESCRIPTION = 1024;
/** How many folders may lie between a folder of skills and a skill's own. */
const DEEPEST_GROUP = 3;

// Loose, because published skills carry keys that are meant for other agents.
export const frontMatter = z.looseObject({
  name: z.string().optional(),
  description: z.string(),
  "disable-model-invocation": z.boolean().default(false),
});

export type SkillLibrary = ReturnType<typeof skillLibrary>;

/**
 * Of skills with the same name, `moreFolders` wins over the workspace, which wins over `added`.
 * `added` comes from packages and extensions: each is a folder of skills, a skill or its file.
 * If `moreFolders` is false, only `added` is used.
 */
export function skillLibrary(
  folders: Folders,
  moreFolders: string[] | false,
  reading: Reading,
  added: string[] = [],
) {
  // `${NAME}` in someone else's skill must not be a way to read the environment.
  const parse = (file: string) =>
    readDefinition(file, frontMatter, { ...reading, env: undefined, limitKeys: PROMPT_LIMITS });
  const read = lastGood(fileCache(parse), reading);

  const cached = diskCache<Skill[]>();
  /** A new or edited skill is listed at once. */
  const list = () => cached("", readAll);

  function readAll(watch: Watch): Skill[] {
    const byName = new Map<string, Skill>();
    const parents = moreFolders ? [folders.skills_path, ...moreFolders] : [];
    const all = [
      ...added.flatMap((path) => skillsAt(path, watch)),
      ...parents.flatMap((parent) => skillsIn(parent, watch)),
    ];
    for (const found of all) {
      watch(found.file);
      try {
        const skill = load(found);
        const hidden = byName.get(skill.name.toLowerCase());
        if (hidden) reading.warn(`${skill.file} replaces ${hidden.file}, which has the same name.`);
        byName.set(skill.name.toLowerCase(), skill);
      } catch (error) {
        reading.warn(`The skill "${found.id}" is left out. ${describeError(error)}`);
      }
    }
    return [...byName.values()];
  }

  function skillsAt(path: string, watch: Watch) {
    const file = /\.md$/i.test(path) ? path : join(path, "SKILL.md");
    const folder = dirname(file);
    return existsSync(file) ? [{ id: basename(folder), folder, file }] : skillsIn(path, watch);
  }

  function skillsIn(parent: string, watch: Watch) {
    try {
      return skillsUnder(parent, watch, reading.warn);
    } catch (error) {
      reading.warn(`The skills in ${parent} are left out. ${describeError(error)}`);
      return [];
    }
  }

  function load(found: Pick<Skill, "id" | "folder" | "file">): Skill {
    const { data, body } = read(found.file);
    // A name has to be typed, so for a title such as "Code Review" the folder's name is used.
    const name = data.name && /^[^\s\p{C}]{1,64}$/u.test(data.name) ? data.name : found.id;
    const stated = data.name && !/\s/.test(data.name) ? data.name : name;
    if (!STANDARD_NAME.test(stated)) {
      reading.warn(
        `${found.file}: other agents may refuse the name "${excerpt(stated, 70)}". Use up to 64 of a-z, 0-9 and single hyphens, with no hyphen at an end.`,
      );
    }
    if (data.description.length > LONGEST_DESCRIPTION) {
      reading.warn(`${found.file}: the description is cut at 1,024 characters. Shorten it.`);
    }
    return {
      ...found,
      name,
      description: excerpt(data.description, LONGEST_DESCRIPTION),
      body: fillIn(body, folders),
      userOnly: data["disable-model-invocation"],
    };
  }

  /** For the owner, an agent may write skills in the workspace. It may read one wherever it lives. */
  function openFolders({ sender, session }: Asker): OpenFolder[] {
    if (!session.agent.allowSkills) return [];
    const own = list().map(({ folder }) => ({ folder, writable: false }));
    return [{ folder: folders.skills_path, writable: sender.role === "owner" }, ...own];
  }

  return { list, openFolders };
}

/** A folder that is not a skill may group some, as in a cloned collection. */
function skillsUnder(
  parent: string,
  watch: Watch,
  warn?: Reading["warn"],
  depth = 0,
): ReturnType<typeof foldersWith> {
  watch(parent);
  const names = entriesOf(parent).filter((name) => name !== "node_modules");
  return names.flatMap((name) => {
    const own = foldersWith(parent, "SKILL.md", undefined, [name]);
    if (own.length > 0 || name.startsWith(".")) return own;
    const folder = join(parent, name);
    watch(folder);
    const inner = depth < DEEPEST_GROUP ? skillsUnder(folder, watch, undefined, depth + 1) : [];
    return inner.length > 0 || !warn ? inner : foldersWith(parent, "SKILL.md", warn, [name]);
  });
}

export function findSkill(skills: Skill[], wanted: string): Skill {
  const is = (name: string) => name.toLowerCase() === wanted.trim().toLowerCase();
  const skill = skills.find(({ name }) => is(name)) ?? skills.find(({ id }) => is(id));
  if (skill) return skill;
  const names = skills.map(({ name }) => name);
  throw new Error(unknownName("skill", wanted, names));
}

export function instructionsOf(skill: Skill): string {
  return `Paths in this skill are relative to ${skill.folder}\n\n${skill.body}`;
}
