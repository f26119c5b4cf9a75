// For `--no-secrets`: which files are secrets, and how to take one out of a file of settings.
import { basename, join } from "node:path";
import { findEntry } from "../../lib/paths.ts";
import { secretsIn } from "../../lib/secrets.ts";

/** Matches YAML values as text, so as to find a key in a comment or in broken YAML too. */
const VALUE =
  /(?<=([\w-]{1,64})["']? {0,8}:\s{0,80}([>|][+-]?\s{1,80})?)(?:"[^"\n]*"|'[^'\n]*'|[^\s,{}>|][^\s,{}]*)/g;
/** In `.state`. Listed here so that they stay out even after their feature is removed. */
const LOGINS = ["api-token", "wechat.json", "mcp-logins.json"];
const FRONT_MATTER = /^\s*---[\s\S]*?\n---/;

export function secretFiles(workspace: string, spareKeys: string): string[] {
  const own = [".env", "keys.json"].map(
    (name) => findEntry(workspace, name) ?? join(workspace, name),
  );
  const state = LOGINS.map((name) => join(workspace, ".state", name));
  return [...new Set([...own, spareKeys, ...state])];
}

export function isEnvFile(path: string): boolean {
  return /^\.env(\.(?!example$|sample$).+)?$/i.test(basename(path));
}

/** Also true for an editor's copy, such as `config.user.yaml.bak`. */
export function holdsSettings(path: string): boolean {
  return /^(config\.(user|runtime)\.ya?ml|agent\.md)/i.test(basename(path));
}

/** Each secret becomes a `${NAME}`, which is added to `names`. */
export function withoutKeys(path: string, text: string, names: string[]): string {
  function replace(value: string, key: string, block?: string): string {
    const bare = value.replace(/^(["'])(.*)\1$/, "$2");
    const isPlain = /^[\d_]+$|^\$\{\w+\}$|:$/.test(bare);
    // The address of a webhook or a remote service is often all that is needed to use it.
    const isAddress = /^(webhook|url)$/i.test(key) && /^https?:/i.test(bare);
    const isSecret = isAddress || secretsIn({ [key.replaceAll("-", "_")]: bare }).length > 0;
    if (isPlain || !isSecret) return value;
    names.push(`${key.replaceAll("-", "_").toUpperCase()}_${names.length + 1}`);
    const reference = `\${${names.at(-1)}}`;
    // Braces need quotes within `{ }`. Under `>` or `|`, quotes would be part of the value.
    return block ? reference : `"${reference}"`;
  }
  const scrub = (yaml: string) => yaml.replace(VALUE, replace);
  return /^agent\.md/i.test(basename(path)) ? text.replace(FRONT_MATTER, scrub) : scrub(text);
}
