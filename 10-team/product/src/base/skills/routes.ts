// /skills, for the workspace's own skills.
import * as z from "zod";
import { PROMPT_LIMITS } from "../../config/limit-settings.ts";
import { definitionRoutes, readOnly } from "../../http/definition-routes.ts";
import type { Routes } from "../../http/routes.ts";
import { editDefinition } from "../../lib/edit-definition.ts";
import { parseDefinition } from "../../lib/front-matter.ts";
import type { Reading } from "../../lib/settings.ts";
import { readTextFile } from "../../lib/text-file.ts";
import { frontMatter } from "./library.ts";

export function skillRoutes(folder: string, { warn, maxBytes }: Reading): Routes {
  return (api, serving) => {
    const parse = (text: string, file: string) =>
      parseDefinition(text, file, frontMatter, { warn, limitKeys: PROMPT_LIMITS });
    const shown = z.object({
      name: z.string().min(1),
      description: z.string().min(1),
      content: z.string(),
    });
    definitionRoutes(api, serving, {
      name: "skills",
      folder,
      fileName: "SKILL.md",
      maxBytes,
      shown,
      given: z.strictObject({ ...shown.shape, ...readOnly() }),
      show(id, file) {
        const { data, body } = parse(readTextFile(file, maxBytes), file);
        return { name: data.name ?? id, description: data.description, content: body };
      },
      edit({ file, text: old, fields: { content, ...keys } }) {
        const text = editDefinition(old, file, keys, content);
        parse(text, file);
        return { text };
      },
    });
  };
}
