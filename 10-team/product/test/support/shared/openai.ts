// What the tests of the OpenAI provider use.

import { userMessage } from "../../../../src/core/messages.ts";
import { chooseLlm } from "../../../src/config/config.ts";
import { openai } from "../../../src/providers/openai.ts";
import { fakeOpenai } from "../fake-openai.ts";

export const shown = (run) => run.stdout + run.stderr;

/** One call to the provider alone, for what the program does not show. Gives a reply or an error. */
export function ask(api, settings, onDelta = (_delta) => {}) {
  const llm = chooseLlm(api.env, [settings], {});
  const request = { llm, system: "", tools: [], messages: [userMessage("hi")] };
  return openai(request, { signal: new AbortController().signal, onDelta }).catch((error) => error);
}

/** The same, from a chat completions server that answers with `item`. */
export async function answerTo(item, onDelta = (_delta) => {}) {
  return ask(await fakeOpenai("other", item), { model: "other/x" }, onDelta);
}
