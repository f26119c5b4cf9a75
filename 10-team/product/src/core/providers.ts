// The services that Brine can call, and where each one's address and key come from by default.

interface Provider {
  /** The prefix of its variables: `_API_KEY` and `_BASE_URL`. */
  env: string;
  address?: string;
  keyless?: boolean;
  /** It serves models from many vendors. */
  router?: boolean;
}

const PROVIDERS = {
  anthropic: { env: "ANTHROPIC" },
  openai: { env: "OPENAI", address: "https://api.openai.com/v1" },
  gemini: { env: "GEMINI", address: "https://generativelanguage.googleapis.com/v1beta/openai" },
  deepseek: { env: "DEEPSEEK", address: "https://api.deepseek.com" },
  zai: { env: "ZAI", address: "https://api.z.ai/api/paas/v4" },
  openrouter: { env: "OPENROUTER", address: "https://openrouter.ai/api/v1", router: true },
  ollama: { env: "OLLAMA", address: "http://localhost:11434/v1", keyless: true, router: true },
  other: { env: "OTHER", router: true },
} satisfies Record<string, Provider>;

export type ProviderName = keyof typeof PROVIDERS;
export const PROVIDER_NAMES = Object.keys(PROVIDERS) as ProviderName[];

export function providerOf(name: ProviderName): Provider {
  return PROVIDERS[name];
}

export function keyNameOf(name: ProviderName): string {
  return `${PROVIDERS[name].env}_API_KEY`;
}
