// /model and /thinking. A choice is stored in the session, so it still applies after a resume.
import { matchesGlob } from "node:path";
import * as z from "zod";
import type { Command } from "../../../../src/core/command.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import { parseModel, parseProvider, THINKING_LEVELS } from "../../config/config.ts";
import { priceOf } from "../../core/catalogue.ts";
import { fullModelName, OWN_MODELS, WELL_KNOWN } from "../../core/model-names.ts";
import { keyNameOf } from "../../core/providers.ts";
import { didYouMean, unknownName } from "../../lib/nearest.ts";

export const modelSettings = { enabled_models: z.array(z.string()).default([]) };

/** `enabled` gives the models to cycle through. A `*` in one matches the well-known models. */
export function modelCommands(enabled: () => string[]): Feature {
  function offered(usual = WELL_KNOWN): string[] {
    const listed = enabled().flatMap((id) => {
      return id.includes("*") ? WELL_KNOWN.filter((known) => matchesGlob(known, id)) : id.trim();
    });
    return listed.length > 0 ? [...new Set(listed)] : usual;
  }

  const model: Command = {
    name: "model",
    usage: "[id | next]",
    description: "Change the model for this session",
    readOnly: (args) => /^(list)?$/i.test(args),
    complete: () => [...offered(), "next"],
    async execute(args, session, { ui }) {
      const ids = offered(OWN_MODELS[session.llm.wanted]);
      const current = session.llm.model;
      let wanted: string | undefined = args;
      if (/^next$/i.test(args)) {
        wanted = after(ids, (id) => parseProvider(parseModel(id)).model === current);
      } else if (/^(list)?$/i.test(args)) {
        const picked = await ui?.pick(`Change from ${current} to`, ids);
        wanted = picked === undefined ? undefined : ids[picked];
      }
      if (!wanted) return `The model is ${current}. To choose from: ${ids.join(", ")}`;
      if (/\s/.test(wanted)) throw new Error("A model's id is one word, such as claude-opus-5-6.");

      await session.choose(parseModel(fullModelName(wanted)));
      const { model, provider, wanted: maker, api_key } = session.llm;
      const isKnown = ids.includes(model) || priceOf(model, 0) !== undefined;
      const typo = isKnown ? "" : didYouMean(model, WELL_KNOWN);
      const changed = `The model is now ${model}.${typo}`;
      if (provider !== "practice") return changed;
      const cause = api_key ? "--practice" : `no ${keyNameOf(maker)}`;
      return `${changed} With ${cause}, the practice model stands in.`;
    },
  };

  const thinking: Command = {
    name: "thinking",
    usage: "[level | next]",
    description: "Set how hard the model thinks",
    readOnly: (args) => !args,
    complete: () => [...THINKING_LEVELS, "next"],
    async execute(args, session) {
      const current = session.llm.thinking;
      if (!args)
        return `Thinking is ${current ?? "left to the model"}. Levels: ${THINKING_LEVELS.join(", ")}`;
      const level = /^next$/i.test(args)
        ? after(THINKING_LEVELS, (level) => level === current)
        : THINKING_LEVELS.find((level) => level === args.toLowerCase());
      if (!level) throw new Error(unknownName("level", args, [...THINKING_LEVELS]));
      await session.choose({ thinking: level });
      return `Thinking is now ${level}.`;
    },
  };

  return { commands: () => [model, thinking] };
}

/** The item after the current one, wrapping around. The first, if none is current. */
export function after<Item>(
  items: readonly Item[],
  isCurrent: (item: Item) => boolean,
): Item | undefined {
  return items[(items.findIndex(isCurrent) + 1) % items.length];
}
