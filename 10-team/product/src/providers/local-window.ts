// Keeps requests within a local server's real context window. This matters most for Ollama, which
// silently truncates a prompt that is too long.
import type { Llm, Model, ModelRequest, Reply } from "../../../src/core/model.ts";
import { estimate } from "../../../src/core/tokens.ts";
import { faultOf, withFault } from "../core/faults.ts";
import { RejectedError } from "../core/message-text.ts";
import { askLocalServer, type LocalServer, type ServerKind } from "./local-server.ts";

const OLLAMA_PORT = "11434";
/** The least room that is left for a reply. */
const REPLY_TOKENS = 512;
/** What a chat template puts around each tool and each message. */
const TEMPLATE_TOKENS = 12;
const AMPLE_WINDOW = 32_768;

export function localWindows() {
  /** Each server's last answer, by address and model. Null if it is neither Ollama nor llama.cpp. */
  const servers = new Map<string, LocalServer | null>();
  const keyOf = (llm: Llm) => `${llm.api_base} ${llm.model}`;

  /** Asked before every call, since the user may have restarted the server with a larger window. */
  async function serverFor(llm: Llm, signal: AbortSignal): Promise<LocalServer | undefined> {
    const known = servers.get(keyOf(llm));
    if (known === null || !mayBeLocal(llm)) return undefined;
    try {
      const found = await askLocalServer(llm, signal, known?.kind);
      servers.set(keyOf(llm), found ?? null);
      return found;
    } catch {
      // The model call will fail in the same way, and report the error.
      return known;
    }
  }

  return {
    /** The same model, with the window that its server was found to have, for compaction to use. */
    withWindow(llm: Llm): Llm {
      const found = servers.get(keyOf(llm))?.window;
      if (!found || (llm.context_window && llm.context_window < found)) return llm;
      // Compaction leaves up to half of a small window free, and the prompt may fill the other half.
      const threshold = found <= AMPLE_WINDOW ? Math.floor(found * 0.75) : undefined;
      return {
        ...llm,
        context_window: found,
        compact_threshold: llm.compact_threshold ?? threshold,
      };
    },

    fitting(next: Model): Model {
      return async (request, stream) => {
        const { llm } = request;
        const server = await serverFor(llm, stream.signal);
        const kind = server?.kind ?? (llm.provider === "ollama" ? "Ollama" : undefined);
        const window = server?.window ?? llm.context_window;
        if (!kind || !window) return await next(request, stream);
        return await callWithin(window, kind, request, (fitted) => next(fitted, stream));
      };
    },
  };
}

/** Hosted services use HTTPS and well-known model names, and are never probed. */
function mayBeLocal({ provider, api_base = "", api_key, model }: Llm): boolean {
  const url = URL.parse(api_base);
  if (!url || provider === "practice") return false;
  if (provider === "ollama" || url.port === OLLAMA_PORT || api_key === "ollama") return true;
  const takesAnyServer = ["anthropic", "openai", "other"].includes(provider);
  return takesAnyServer && url.protocol === "http:" && !/^(claude-|gpt-\d)/.test(model);
}

async function callWithin(
  window: number,
  kind: ServerKind,
  request: ModelRequest,
  call: (request: ModelRequest) => Promise<Reply>,
): Promise<Reply> {
  const { llm, tools, system, messages } = request;
  const has = `${kind} runs ${llm.model} with a window of ${withCommas(window)} tokens`;
  const fix = howToRaise(kind, window);
  const overflow = (message: string) =>
    withFault(new RejectedError(`${message} ${fix}`), { reason: "overflow" });

  const fixed = estimate([tools, system]) + tools.length * TEMPLATE_TOKENS;
  // No message is at fault and no summary would help, so this is not an overflow.
  if (fixed + REPLY_TOKENS > window) {
    throw new Error(
      `${has}. The system prompt and tools take about ${withCommas(fixed)}, which leaves no room to talk. ${fix}`,
    );
  }
  const size = fixed + cautiousEstimate(messages);
  const truncatesSilently = kind === "Ollama";
  if (truncatesSilently && size + REPLY_TOKENS > window) {
    throw overflow(`${has}, and this request needs about ${withCommas(size + REPLY_TOKENS)}.`);
  }

  // Ollama also drops the start of the prompt to make room for a long reply.
  const max_tokens = truncatesSilently ? Math.min(llm.max_tokens, window - size) : llm.max_tokens;
  const reply = await call({ ...request, llm: { ...llm, max_tokens } }).catch((error: Error) => {
    throw faultOf(error)?.reason === "overflow" ? overflow(error.message) : error;
  });
  const { input = 0, cacheRead = 0, cacheWrite = 0, output = 0 } = reply.usage ?? {};
  const prompt = input + cacheRead + cacheWrite;
  // The estimate was too low: a prompt fills the window to the last token only when it has been cut.
  if (truncatesSilently && prompt >= window - 1)
    throw overflow(`${has}, and cut this request short.`);
  const ranOut = max_tokens < llm.max_tokens || prompt + output >= window - 1;
  const isFull = reply.stopReason === "max_tokens" && ranOut && !request.purpose;
  return isFull ? { ...reply, stopReason: "model_context_window_exceeded" } : reply;
}

/** `estimate` is for prose. Code takes more tokens, and most local models spend one on each digit. */
function cautiousEstimate(messages: ModelRequest["messages"]): number {
  const json = JSON.stringify(messages, (_, item) => (item?.type === "image" ? undefined : item));
  const digits = json.length - json.replace(/\d+/g, "").length;
  return Math.ceil(estimate(messages) * 1.2 + digits * 0.7) + messages.length * TEMPLATE_TOKENS;
}

function howToRaise(kind: ServerKind, window: number): string {
  const larger = Math.max(AMPLE_WINDOW, window * 2);
  if (kind === "llama.cpp") return `For a larger window, restart llama-server with -c ${larger}.`;
  return `For a larger window, restart Ollama with OLLAMA_CONTEXT_LENGTH=${larger}, or raise the context length in its app. A num_ctx in the model's Modelfile wins over both.`;
}

function withCommas(tokens: number): string {
  return tokens.toLocaleString("en");
}
