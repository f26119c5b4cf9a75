// Asks which model to use, where, and with which key, and tries it.

import type { Llm } from "../../../../src/core/model.ts";
import { chooseLlm, type LlmSettings, parseProvider } from "../../config/config.ts";
import { ANTHROPIC_API } from "../../core/anthropic-workspace.ts";
import { keyNameOf, PROVIDER_NAMES, type ProviderName, providerOf } from "../../core/providers.ts";
import { describeError } from "../../lib/errors.ts";
import { keyOf } from "../../lib/yaml.ts";
import { askWorkspace, WORKSPACE_VARIABLE } from "./anthropic-workspace.ts";
import { Cancelled } from "./asker.ts";
import type { InitFlags } from "./command.ts";
import type { Draft } from "./draft.ts";
import { askSecret, askText, faultInAddress, type Interview } from "./questions.ts";

const AFTER_A_FAILURE = ["Change the answers", "Try again", "Keep going"] as const;

/** The default models. For any other provider, the person must name a model. */
const USUAL_MODELS: Record<string, string | undefined> = {
  anthropic: chooseLlm({}, [], {}).model,
  deepseek: "deepseek-flash",
  gemini: "gemini-3.8-flash",
};

type Given = Pick<InitFlags, "apiKey" | "apiBase" | "anthropicWorkspace" | "test"> &
  Pick<LlmSettings, "provider" | "model" | "thinking">;

interface Tester {
  /** Throws if the model cannot make a tool round. */
  tryModel(llm: Llm): Promise<void>;
  say(text: string): void;
}

export async function askModel(interview: Interview, given: Given, tester: Tester): Promise<void> {
  const { ask, draft } = interview;
  await askChoices(interview, given, false);
  if (given.thinking) draft.set("llm.thinking", given.thinking);

  if (!given.test && llmOf(draft).provider === "practice") return;
  const question = "Make a test call? It uses about 8,000 tokens.";
  if (!(given.test ?? (await ask.confirm(question, ask.isPerson)))) return;
  while (true) {
    try {
      await tester.tryModel(llmOf(draft));
      return tester.say(`${llmOf(draft).model} answered.`);
    } catch (cause) {
      if (cause instanceof Cancelled) throw cause;
      const failure = `The test call failed. ${describeError(cause)}`;
      const needsWorkspace = failure.includes(WORKSPACE_VARIABLE);
      if (!ask.isPerson) {
        const hint = needsWorkspace ? "\nRun init again with --anthropic-workspace <id>." : "";
        throw new Error(`${failure}${hint}\nNothing was changed.`, { cause });
      }
      tester.say(failure);
      if (needsWorkspace && (await askWorkspace(interview))) continue;
    }
    const next = await ask.one("What now?", AFTER_A_FAILURE, "Change the answers");
    if (next === "Keep going") return;
    if (next === "Change the answers") await askChoices(interview, {}, true);
  }
}

async function askChoices(interview: Interview, given: Given, withAddress: boolean) {
  const { ask, draft } = interview;
  const before = presentChoice(draft);
  // `openai/gpt-6-luna` names a provider, unless the current provider is a router.
  const isRouted = ["openrouter", "other"].includes(before.provider);
  const flags = parseProvider({ ...given, api_base: given.apiBase });
  const named = isRouted && !given.provider ? given : flags;
  const provider = named.provider ?? (await ask.one("Provider", PROVIDER_NAMES, before.provider));
  const isSame = provider === before.provider;
  if (!isSame) {
    // A key and an address belong to one provider, and must never be sent to another.
    draft.retire("llm.api_key", keyNameOf(before.provider));
    draft.set("llm.api_base", undefined);
    draft.set("llm.context_window", undefined);
  }

  const question = {
    message: "Model",
    source: "--model",
    offered: (isSame && before.model) || USUAL_MODELS[provider],
    faultIn: (id: string) => (/^\S+$/.test(id) ? undefined : `${provider} needs a model's id.`),
  };
  const model = await askText(ask, question, named.model);
  if (!isSame || model !== before.model) {
    draft.set("llm.provider", provider);
    draft.set("llm.model", model);
  }

  await askAddress(interview, provider, given.apiBase, withAddress);
  if (provider !== "anthropic" && given.anthropicWorkspace !== undefined) {
    throw new Error(`--anthropic-workspace does not go with ${provider}. Nothing was changed.`);
  }
  const { keyless, env } = providerOf(provider);
  if (keyless && given.apiKey === undefined) return;
  await askSecret(interview, {
    label: "The API key",
    path: "llm.api_key",
    variable: keyNameOf(provider),
    implied: true,
    optional: "Enter for none",
    given: given.apiKey,
    flag: "--api-key",
  });
  // A key that was saved without its address would later be sent to the provider's usual one.
  if (keyNameOf(provider) in draft.variables) draft.keep(`${env}_BASE_URL`);
  const hasKey = provider === "anthropic" && llmOf(draft).api_key;
  if (hasKey || given.anthropicWorkspace !== undefined) {
    await askWorkspace(interview, given.anthropicWorkspace);
  }
}

async function askAddress(
  { ask, draft }: Interview,
  provider: ProviderName,
  given: string | undefined,
  always: boolean,
): Promise<void> {
  const { env, keyless, address } = providerOf(provider);
  const own = draft.get("llm.api_base");
  if (!(always || keyless || provider === "other" || own || given !== undefined)) return;
  const anthropic = provider === "anthropic" ? ANTHROPIC_API : undefined;
  const usual = draft.env()[`${env}_BASE_URL`] ?? address ?? anthropic;
  const question = { message: "Address", source: "--api-base", faultIn: faultInAddress };
  const answer = await askText(ask, { ...question, offered: own ?? usual }, given);
  if (answer === own) return;
  const isUsual = answer === usual && given === undefined;
  if (isUsual) draft.keep(`${env}_BASE_URL`);
  draft.set("llm.api_base", isUsual ? undefined : answer);
}

function presentChoice(draft: Draft) {
  const written = keyOf(draft.get("llm.provider"));
  const { provider = "anthropic", ...rest } = parseProvider({
    provider: PROVIDER_NAMES.find((name) => name === written),
    model: draft.get("llm.model"),
    api_base: draft.get("llm.api_base"),
  });
  return { provider, ...rest };
}

function llmOf(draft: Draft): Llm {
  const choice = { ...presentChoice(draft), api_key: draft.get("llm.api_key") };
  return chooseLlm(draft.env(), [choice], {});
}
