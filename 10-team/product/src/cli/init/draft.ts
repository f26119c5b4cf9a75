// The config and .env with the answers so far applied, held in memory until `init` saves them.
import type { ConfigChange } from "../../config/edit-config.ts";
import type { Env } from "../../lib/env.ts";
import { isMap } from "../../lib/json.ts";
import { keyOf } from "../../lib/yaml.ts";

const VARIABLE = /^\$\{(\w+)\}$/;

interface Present {
  /** The config as it is written. It need not be valid, since the answers may fix it. */
  written: unknown;
  /** The real environment, and the workspace's .env. */
  real: Env;
  saved: Env;
}

export type Draft = ReturnType<typeof draftOf>;

/** A path is a key of the config, such as `llm.model`. */
export function draftOf({ written, real, saved }: Present) {
  const changes = new Map<string, string | undefined>();
  const variables: Record<string, string> = {};
  /** A variable that is set to "" is removed. */
  function env(): Env {
    const all = Object.entries({ ...saved, ...real, ...variables });
    return Object.fromEntries(all.filter(([, value]) => value));
  }

  function nodeAt(path: string): unknown {
    return path.split(".").reduce((node, key) => {
      const entries = isMap(node) ? Object.entries(node) : [];
      return entries.find(([name]) => keyOf(name) === keyOf(key))?.[1];
    }, written);
  }

  function textAt(path: string): string | undefined {
    const node = changes.has(path) ? changes.get(path) : nodeAt(path);
    return typeof node === "string" && !/^\s*(|~|null)\s*$/i.test(node) ? node.trim() : undefined;
  }

  function get(path: string): string | undefined {
    const filled = textAt(path)?.replace(/\$\{(\w+)\}/g, (_, name: string) => env()[name] ?? "");
    return filled || undefined;
  }

  /** Does nothing if the value is unchanged, so a `${NAME}` in the config stays. */
  function set(path: string, value: string | undefined): void {
    const isSame = value === textAt(path) || (value !== undefined && value === get(path));
    if (!isSame) changes.set(path, value);
  }

  /** The variable that the key refers to, if it is nothing but `${NAME}`. */
  const variableAt = (path: string) => VARIABLE.exec(textAt(path) ?? "")?.[1];

  /** Saves a variable that only the environment has, so that a later shell or a service finds it. */
  function keep(name: string): void {
    const value = real[name];
    if (value && !saved[name]) variables[name] ??= value.trim();
  }

  /** Removes a secret from the config. If it was written there in full, it is saved in .env. */
  function retire(path: string, name: string): void {
    const secret = variableAt(path) ? undefined : get(path);
    if (secret && secret !== saved[name]) variables[saved[name] ? `${name}_OLD` : name] = secret;
    set(path, undefined);
  }

  return {
    get,
    set,
    env,
    keep,
    retire,
    variableAt,
    variables,
    hasSection: (path: string) => isMap(nodeAt(path)),
    isOff: (path: string) => /^(false|0|no|n|off|disabled)$/i.test(get(path) ?? ""),
    changes: () => [...changes].map(([path, value]): ConfigChange => [path.split("."), value]),
  };
}
