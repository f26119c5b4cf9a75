// The HTTP routes under /agents. An agent is shown with its effective model, and never with a key.
import { dirname } from "node:path";
import * as z from "zod";
import { llmSettings } from "../../config/config.ts";
import type { Agents } from "../../core/agent.ts";
import {
  changedIn,
  definitionRoutes,
  nullRemoves,
  readOnly,
} from "../../http/definition-routes.ts";
import { Refusal, type Routes } from "../../http/routes.ts";
import { editDefinition, writtenValue } from "../../lib/edit-definition.ts";
import { split } from "../../lib/front-matter.ts";
import { isMap } from "../../lib/json.ts";
import { findEntry } from "../../lib/paths.ts";
import { readTextFile } from "../../lib/text-file.ts";
import { keyOf } from "../../lib/yaml.ts";

interface Options {
  agents: Agents;
  folder: string;
  maxBytes?: number;
  defaultAgent(): string;
}

export function agentRoutes({ agents, folder, maxBytes, defaultAgent }: Options): Routes {
  return (api, serving) => {
    const { provider, model, api_base, temperature, max_tokens } = llmSettings.shape;
    const llm = z.strictObject({
      provider: provider.nullable(),
      model: model.nullable(),
      api_base: api_base.nullable(),
      temperature: temperature.nullable(),
      max_tokens: max_tokens.nullable(),
    });
    const shown = z.object({
      name: z.string().min(1),
      description: z.string().optional(),
      agent_md: z.string(),
      soul_md: z.string().optional(),
      llm: llm.optional(),
      allow_skills: z.boolean().optional(),
      max_concurrency: z.int().positive().optional(),
    });

    definitionRoutes(api, serving, {
      name: "agents",
      folder,
      fileName: "AGENT.md",
      maxBytes,
      // An address with a password in it is masked, and is then not a valid URL.
      shown: shown.extend({ llm: llm.extend({ api_base: z.string().nullable() }) }),
      // The model's settings may also be given at the top level.
      given: z.strictObject({
        ...shown.shape,
        ...llm.shape,
        llm: llm.extend({ api_base: z.string().nullish() }).optional(),
        ...readOnly(),
      }),

      show(id, file) {
        const text = readTextFile(file, maxBytes);
        agents.check(file, text);
        const { name, description, llm, allowSkills, maxConcurrency } = agents.load(id);
        const soul = findEntry(dirname(file), "SOUL.md");
        const { wanted: provider, model, api_base = null, temperature = null, max_tokens } = llm;
        return {
          name,
          description,
          agent_md: split(text, file).body.trim(),
          soul_md: soul ? readTextFile(soul, maxBytes).trim() : "",
          llm: { provider, model, api_base, temperature, max_tokens },
          allow_skills: allowSkills,
          max_concurrency: maxConcurrency,
        };
      },

      edit({ file, text: before, fields, old }) {
        const { agent_md, soul_md, llm, ...settings } = fields;
        const { name, description, allow_skills, max_concurrency, ...flat } = settings;
        const own = { name, description, allow_skills, max_concurrency };
        const keys = changedIn(own, {}, serving.scrub);
        const model = nullRemoves(changedIn({ ...llm, ...flat }, Object(old.llm), serving.scrub));
        if (Object.keys(model).length > 0) {
          const written = writtenValue(before, file, "llm");
          const others = Object.entries(isMap(written) ? written : {}).filter(
            ([key]) => !Object.keys(model).map(keyOf).includes(keyOf(key)),
          );
          keys.llm = { ...Object.fromEntries(others), ...model };
          for (const key of ["model", "max_tokens"]) if (key in model) keys[key] = undefined;
        }
        const text = editDefinition(before, file, keys, agent_md);
        agents.check(file, text);
        return { text, beside: soul_md === undefined ? undefined : { "SOUL.md": `${soul_md}\n` } };
      },

      beforeRemoving(id) {
        if (id.toLowerCase() !== defaultAgent().toLowerCase()) return;
        throw new Refusal(409, `${id} is the default agent. PATCH /config with another first.`);
      },
    });
  };
}
