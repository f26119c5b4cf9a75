// The real paths that a command may not touch. linux.ts and macos.ts turn them into rules.
import { existsSync, lstatSync, readdirSync, readlinkSync } from "node:fs";
import { basename, dirname, isAbsolute, join, sep } from "node:path";
import { isInside, realPath } from "../../lib/real-path.ts";

/** Where programs keep credentials, relative to the home folder. */
const CREDENTIALS = [
  ...[".ssh", ".gnupg", ".password-store", ".netrc", ".git-credentials", ".pgpass", ".vault-token"],
  ...[".aws", ".azure", ".kube", ".docker", ".terraform.d/credentials.tfrc.json"],
  ...[".npmrc", ".pypirc", ".cargo/credentials.toml", ".gem/credentials", ".claude", ".codex"],
  ...[".config/gcloud", ".config/gh", ".config/git/credentials", ".config/op", ".config/rclone"],
  ...[".mozilla", ".config/google-chrome", ".config/chromium", ".local/share/keyrings"],
  ...["Library/Keychains", "Library/Cookies"],
];

export interface Policy {
  cwd: string;
  /** `cwd`, and for Brine's own git a few more. Of these and `readOnly`, the innermost decides. */
  writable: string[];
  /** Files to show even under `onlyRead`. */
  readable: string[];
  /** Neither read nor written, whether or not they exist. */
  secret: string[];
  readOnly: string[];
  /** Paths in `writable` that lead to the above. Renaming one would expose them to the next command. */
  fixed: string[];
  /** The folders in which Brine looks for its private files. */
  holders: string[];
  /** If set, all that can be read besides the above and the system's programs. `secret` still holds. */
  onlyRead?: string[];
}

type Wanted = Pick<Policy, "cwd" | "writable" | "readable" | "readOnly" | "onlyRead">;

export function policyFor(wanted: Wanted, home: string, hidden: string[]): Policy {
  const { writable, readOnly } = wanted;
  const credentials = CREDENTIALS.map((name) => join(home, name)).filter(existsSync);
  const named = [...hidden.flatMap(spellings), ...credentials];
  const secret = named.map(realPath);
  const closed = writable.find((top) => top === sep || secret.some((path) => isInside(path, top)));
  if (closed) throw new Error(`${closed} cannot be opened to commands. Give --cwd another folder.`);
  const passed = [...named, ...readOnly, ...writable].flatMap(namesOnTheWay);
  const canMove = (path: string) => writable.some((top) => path !== top && isInside(top, path));
  return {
    ...wanted,
    secret,
    fixed: [...new Set(passed)].filter(canMove),
    holders: [...new Set(hidden.map((path) => realPath(dirname(path))))],
  };
}

export function isWritable(path: string, { writable, readOnly }: Policy): boolean {
  const innermost = (folders: string[]) =>
    Math.max(0, ...folders.filter((top) => isInside(top, path)).map((top) => top.length));
  return innermost(writable) > innermost(readOnly);
}

/** The path, and any siblings that differ only in letter case, since Brine would read those too. */
function spellings(path: string): string[] {
  const folder = dirname(path);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  const alike = names.filter((name) => name.toLowerCase() === basename(path).toLowerCase());
  return [path, ...alike.map((name) => join(folder, name))];
}

/** Every folder and link that the system visits to resolve a path, including the final target. */
export function namesOnTheWay(path: string): string[] {
  if (dirname(path) === path) return [];
  const folder = realPath(dirname(path));
  const here = join(folder, basename(path));
  const passed = [...namesOnTheWay(dirname(path)), here];
  if (!lstatSync(here, { throwIfNoEntry: false })?.isSymbolicLink()) return passed;
  const target = readlinkSync(here);
  // Not `join`, which would cancel a `..` against a name that may itself be a link.
  return [...passed, ...namesOnTheWay(isAbsolute(target) ? target : folder + sep + target)];
}
