// A dialect is how one server and model differ from the rest. It starts from known defaults, and is
// adapted when the server refuses a setting.
import type { Llm } from "../../../src/core/model.ts";
import type { Failure } from "./classify.ts";

const EFFORTS = ["none", "minimal", "low", "medium", "high", "xhigh", "max"] as const;
type Effort = (typeof EFFORTS)[number];

export interface Dialect {
  api: "responses" | "chat";
  /** The reasoning efforts that the model accepts, lowest first. */
  efforts: Effort[];
  /** Thinking is turned off with `thinking: {type: "disabled"}`, and not with an effort. */
  thinkingSwitch: boolean;
  temperature: "always" | "without reasoning" | "never";
  limitField: "max_tokens" | "max_completion_tokens";
  longestReply: number;
  encryptsReasoning: boolean;
  summarisesReasoning: boolean;
  /** The server refuses an earlier reply that has no `reasoning_content`. */
  needsReasoning: boolean;
  /** The server refuses an earlier tool call that has no thought signature. */
  needsSignature: boolean;
  /** The server caches a prompt only up to a `cache_control` mark. */
  needsCacheMarks: boolean;
}

const NEVER_REASONS = /^(chat)?gpt-[34]|^gpt-.*-chat/;
const OPENAI_REASONS = /^(o\d|gpt-([5-9]|\d\d))/;
const THREE: Effort[] = ["low", "medium", "high"];

/** The first match counts. */
const EFFORTS_BY_MODEL: [RegExp, Effort[]][] = [
  [NEVER_REASONS, []],
  [/^o\d/, THREE],
  [/^gpt-5(-|$)/, ["minimal", ...THREE]],
  [/^gpt-5\.1/, ["none", ...THREE]],
  [/^gpt-5\.[2-5]/, ["none", ...THREE, "xhigh"]],
  [/^gpt-(5\.6|6-(sol|luna))/, ["none", ...THREE, "xhigh", "max"]],
  [OPENAI_REASONS, [...THREE, "xhigh", "max"]],
  [/^gemini-2\.5-flash/, ["none", ...THREE]],
  [/^gemini-/, THREE],
];
const EFFORTS_BY_PROVIDER: Partial<Record<Llm["wanted"], Effort[]>> = {
  openai: [...EFFORTS],
  openrouter: [...EFFORTS],
  gemini: THREE,
  deepseek: ["low", "high", "max"],
  zai: [],
};

export function dialectOf(llm: Llm): Dialect {
  const model = llm.model.replace(/^.*\//, "");
  const url = URL.parse(llm.api_base ?? "");
  const provider = vendorAt(url?.hostname) ?? llm.wanted;
  const namesChat = /\/chat\/completions\/?$/.test(url?.pathname ?? "");
  return {
    api: provider === "openai" && !namesChat ? "responses" : "chat",
    efforts: EFFORTS_BY_MODEL.find(([pattern]) => pattern.test(model))?.[1] ??
      EFFORTS_BY_PROVIDER[provider] ?? ["none", ...THREE],
    thinkingSwitch: provider === "deepseek" || provider === "zai",
    temperature: OPENAI_REASONS.test(model) ? "without reasoning" : "always",
    // OpenAI's newer models refuse the old name, and many other servers ignore the new one.
    limitField: provider === "openai" ? "max_completion_tokens" : "max_tokens",
    longestReply: Number.POSITIVE_INFINITY,
    encryptsReasoning: !NEVER_REASONS.test(model),
    summarisesReasoning: true,
    needsReasoning: provider === "deepseek",
    needsSignature: provider === "gemini",
    needsCacheMarks: model.includes("claude") || (provider === "openrouter" && /^qwen/.test(model)),
  };
}

/** A well-known host decides the vendor, whichever provider the config names. */
function vendorAt(host = ""): Llm["wanted"] | undefined {
  const vendors: Record<string, Llm["wanted"]> = {
    "api.openai.com": "openai",
    "api.deepseek.com": "deepseek",
    "generativelanguage.googleapis.com": "gemini",
    "openrouter.ai": "openrouter",
  };
  return vendors[host];
}

/** The level that was asked for, or else the next higher one that the model has, or else its highest. */
export function effortFor({ thinking }: Llm, dialect: Dialect): Effort | undefined {
  if (!thinking || (thinking === "off" && dialect.thinkingSwitch)) return undefined;
  const rank = thinking === "off" ? 0 : EFFORTS.indexOf(thinking);
  const { efforts } = dialect;
  return efforts.find((effort) => EFFORTS.indexOf(effort) >= rank) ?? efforts.at(-1);
}

export function temperatureFor(llm: Llm, dialect: Dialect, effort?: Effort): number | undefined {
  const { temperature } = dialect;
  const isTaken =
    temperature === "always" || (temperature === "without reasoning" && effort === "none");
  return isTaken ? llm.temperature : undefined;
}

const EFFORT_REFUSED =
  /reasoning[._ ]effort|thinking.level|not support (thinking|reasoning)|reasoning is mandatory|parameter: 'reasoning'/i;
const REPLY_LIMIT = /max_\w*tokens.*?(?:at most|less than or equal to|<=|\[1, ?) ?`?(\d+)/i;

/** The changes that this refusal calls for. Empty if the error is not about the dialect. */
export function changesAfter(failure: Failure, llm: Llm): Partial<Dialect> {
  const { status = 0, message: said, codes } = failure;
  const lacksPath = [404, 405, 501].includes(status) && !codes.includes("model_not_found");
  if (lacksPath && !isOpenaiItself(llm) && !/\bitem\b/i.test(said)) return { api: "chat" };
  if (status !== 400 && status !== 422) return {};

  if (/reasoning.content.*(missing|passed back)|(missing|include).*reasoning_content/i.test(said)) {
    return { needsReasoning: true };
  }
  if (/missing an? .?thought.signature/i.test(said)) return { needsSignature: true };
  if (/cache_control/.test(said)) return { needsCacheMarks: false };
  if (/reasoning.summar/i.test(said)) return { summarisesReasoning: false };
  if (/encrypted content is not supported/i.test(said)) return { encryptsReasoning: false };
  if (/\btemperature\b/i.test(said)) return { temperature: "never" };
  if (/use .?max_completion_tokens/i.test(said)) return { limitField: "max_completion_tokens" };
  const longest = Number(REPLY_LIMIT.exec(said)?.[1]);
  if (longest > 0) return { longestReply: longest };
  if (EFFORT_REFUSED.test(said)) {
    const listed = said.split(/supported values/i)[1]?.match(/\w+/g);
    return { efforts: EFFORTS.filter((effort) => listed?.includes(effort)) };
  }
  return llm.thinking === "off" && /thinking/i.test(said) ? { thinkingSwitch: false } : {};
}

export function isOpenaiItself({ api_base = "" }: Llm): boolean {
  return /(^|\.)api\.openai\.com$/.test(URL.parse(api_base)?.hostname ?? "");
}
