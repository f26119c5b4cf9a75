// Asks a local Ollama or llama.cpp server for its context window. The window is set when the model
// is loaded, and is often far smaller than the model supports.
import * as z from "zod";
import type { Llm } from "../../../src/core/model.ts";

export type ServerKind = "Ollama" | "llama.cpp";
export interface LocalServer {
  kind: ServerKind;
  /** Undefined if the server does not report one, as for a model that Ollama runs in its cloud. */
  window?: number;
}

const ANSWER_MILLISECONDS = 3000;
const LOAD_MILLISECONDS = 300_000;

const loadedModels = z.object({
  models: z.array(z.object({ name: z.string(), context_length: z.number().optional() })),
});
const properties = z.object({ default_generation_settings: z.object({ n_ctx: z.number() }) });

/** Undefined if the server is neither kind. Throws if it cannot be reached, or is not ready. */
export async function askLocalServer(
  llm: Llm,
  signal: AbortSignal,
  known?: ServerKind,
): Promise<LocalServer | undefined> {
  const root = llm.api_base?.replace(/(\/v1(\/[a-z/]*)?)?\/?$/, "");

  async function ask(path: string, body?: object): Promise<unknown> {
    const timeout = AbortSignal.timeout(body ? LOAD_MILLISECONDS : ANSWER_MILLISECONDS);
    const response = await fetch(root + path, {
      method: body ? "POST" : "GET",
      headers: llm.api_key ? { authorization: `Bearer ${llm.api_key}` } : {},
      body: body && JSON.stringify(body),
      redirect: "manual",
      signal: AbortSignal.any([signal, timeout]),
    });
    const answer: unknown = await response.json().catch(() => undefined);
    if (response.status === 503) throw new Error("The server is still starting.");
    return answer;
  }

  async function loaded() {
    return loadedModels.safeParse(await ask("/api/ps")).data?.models;
  }
  const names = [llm.model, `${llm.model}:latest`].map((name) => name.toLowerCase());
  const isOurs = ({ name }: { name: string }) => names.includes(name.toLowerCase());

  let models = known === "llama.cpp" ? undefined : await loaded();
  if (models) {
    if (!models.some(isOurs) && !/[:-]cloud$/.test(llm.model)) {
      // With no prompt, this only loads the model, as the call that follows would have to.
      await ask("/api/generate", { model: llm.model, stream: false });
      models = await loaded();
    }
    return { kind: "Ollama", window: models?.find(isOurs)?.context_length || undefined };
  }
  // A llama-server with several models needs the parameter. With one model, it ignores it.
  const { data } = properties.safeParse(await ask(`/props?model=${encodeURIComponent(llm.model)}`));
  return data && { kind: "llama.cpp", window: data.default_generation_settings.n_ctx || undefined };
}
