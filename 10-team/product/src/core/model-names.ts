// Short names for Claude's models, as people type them after `--model` and `/model`.

/** The newest of each family. They are only suggestions: any id is passed on to the server. */
export const WELL_KNOWN = [
  "claude-sonnet-5-6",
  "claude-opus-5-6",
  "claude-haiku-5-5",
  "claude-fable-5-2",
];

/** What `/model` offers instead, on a provider that serves only its own models. */
export const OWN_MODELS: Record<string, string[] | undefined> = {
  openai: ["gpt-6.1-sol", "gpt-6.3-astra", "gpt-6-luna"],
  gemini: ["gemini-3.8-flash", "gemini-3.5-flash-lite"],
  deepseek: ["deepseek-flash", "deepseek-v4-pro"],
};

const SHORT = /^(anthropic\/)?(?:claude-)?(sonnet|opus|haiku|fable)(-\d+(?:[-.]\d)?)?(:\w+)?$/;

/** `sonnet:high` is the newest Sonnet at that level, and `opus-4.8` is `claude-opus-4-8`. */
export function fullModelName(typed: string): string {
  const [, provider = "", family, version, level = ""] = SHORT.exec(typed.toLowerCase()) ?? [];
  // With a version and "claude-" it is an id already, and a router may spell it with a dot.
  if (!family || (version && /claude-/i.test(typed))) return typed;
  const id = version
    ? `claude-${family}${version.replace(".", "-")}`
    : WELL_KNOWN.find((known) => known.includes(family));
  return provider + id + level;
}
