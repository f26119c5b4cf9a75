// What all providers share: checking the key and the address, and advice for when a call fails.
import type { Llm } from "../../../src/core/model.ts";
import { ANTHROPIC_API } from "../core/anthropic-workspace.ts";
import type { Reason } from "../core/faults.ts";
import { providerOf } from "../core/providers.ts";
import { excerpt } from "../lib/text.ts";

/** Never empty: given no key, an SDK would look for credentials of its own. */
export function apiKeyOf(llm: Llm): string {
  checkHeader(llm.api_key, "The API key", keySettings(llm));
  return llm.api_key || "none";
}

export function checkHeader(value: string | undefined, what: string, settings: string): void {
  if (!value || /^[!-~]+$/.test(value)) return;
  throw new Error(`${what} holds a space or an odd character. Check ${settings}.`);
}

export function baseUrl(llm: Llm): URL {
  const address = llm.api_base || (llm.wanted === "anthropic" && ANTHROPIC_API);
  if (!address) {
    throw new Error(`The provider ${llm.wanted} has no address. Set one in ${urlSettings(llm)}.`);
  }
  const url = URL.parse(address);
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw new Error(
    `The model's address must be an http:// or https:// URL with no password. Check ${urlSettings(llm)}.`,
  );
}

export function keySettings({ wanted }: Llm): string {
  return `${providerOf(wanted).env}_API_KEY (in the environment or .env) and llm.api_key`;
}

function urlSettings({ wanted }: Llm): string {
  return `llm.api_base or ${providerOf(wanted).env}_BASE_URL`;
}

/** The first sentence of an error: which server failed, and what it said. */
export function whatFailed(
  llm: Llm,
  failure: { status?: number; message: string },
  connected: boolean,
) {
  const { status, message } = failure;
  const server = baseUrl(llm).host;
  // Some servers repeat the key that they refuse.
  const safe = llm.api_key ? message.replaceAll(llm.api_key, "[key]") : message;
  const detail = excerpt(safe, 300).replace(/\.$/, "");
  if (!connected) return `The connection to ${server} failed (${detail}).`;
  if (status) return `${server} answered ${status}: ${detail}.`;
  return `The reply from ${server} broke off (${detail}).`;
}

/** The second sentence of an error: what the user can do. */
export function adviceFor(reason: Reason, llm: Llm): string {
  switch (reason) {
    case "auth":
      return `Check ${keySettings(llm)}, and that the key may use "${llm.model}".`;
    case "billing":
      return "Check the account's credit and spend limit.";
    case "not_found":
      return `Check that the model "${llm.model}" exists there (llm.model, --model), and ${urlSettings(llm)}.`;
    case "connection":
      return `Try again, or check ${urlSettings(llm)}.`;
    case "overflow":
      return "Send less, lower llm.max_tokens, or start a new chat.";
    case "request":
      return "If it happens again, check the llm settings, or look at the request with --trace.";
    default:
      return "Wait a little, then try again.";
  }
}
