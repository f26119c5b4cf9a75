// The file system that a command sees on Linux, as arguments for bubblewrap.
import { lstatSync, readdirSync, readlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { isInside, realPath } from "../../lib/real-path.ts";
import { isWritable, type Policy } from "./policy.ts";

/** Each entry of a rebuilt folder needs a mount, and each mount is slower than the one before. */
const MOST_NAMES = 1000;

/** What programs need in order to run. Not all of /usr and /etc, which may hold projects and keys. */
const SYSTEM = [
  ...["", "/usr", "/usr/local"].flatMap((prefix) =>
    ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share"].map(
      (name) => `${prefix}/${name}`,
    ),
  ),
  ...["alternatives", "group", "hosts", "ld.so.cache", "localtime", "passwd", "ssl/certs"].map(
    (name) => `/etc/${name}`,
  ),
];

const lstat = (path: string) => lstatSync(path, { throwIfNoEntry: false });

export function mountsFor(policy: Policy): { mounts: string[]; frozen: string[] } {
  const { cwd, writable, secret, readOnly, fixed, holders } = policy;
  const isSecret = (path: string) => secret.some((hidden) => isInside(hidden, path));
  const listed = policy.onlyRead && [...SYSTEM, ...policy.onlyRead];
  const isShown = (path: string) =>
    !listed || [...writable, ...listed].some((top) => isInside(top, path));

  // A mount cannot cover a link, nor a missing name without creating it on the real disk. So the
  // folder around such a name is swapped for a read-only one, with the other names mounted into it.
  const uncoverable = fixed.filter((path) => lstat(path)?.isSymbolicLink() ?? true);
  const frozen = [...new Set(uncoverable.map(dirname))].filter(
    (folder) => lstat(folder)?.isDirectory() && !isSecret(folder),
  );
  // Rebuild the folders outside `cwd` too, to hide secrets that Brine saves while a command runs.
  const outside = holders
    .filter((folder) => !isInside(cwd, folder) && !isInside(folder, "/tmp") && lstat(folder))
    .filter(isShown);
  const rebuilt = [...frozen, ...outside.filter((folder) => !isSecret(folder))];

  const at = new Map<string, string[]>([
    ["/dev", ["--dev"]],
    ["/proc", ["--proc"]],
    ["/tmp", ["--tmpfs"]],
  ]);
  // The working folder's own mounts already show what is inside it.
  const besides = listed?.filter((path) => !isInside(cwd, path)) ?? [];
  for (const path of [...besides, ...writable, ...readOnly, ...rebuilt.flatMap(namesIn)]) {
    if (isShown(path) && !isSecret(path)) at.set(path, mountFor(path, policy));
  }
  for (const path of policy.readable) {
    const isReplaced = ["/dev", "/tmp"].some((top) => isInside(top, path)) && !isInside(cwd, path);
    const isMissing = !isShown(path) || isReplaced;
    if (isMissing && !isSecret(realPath(path))) at.set(path, ["--ro-bind-try", path]);
  }
  for (const folder of rebuilt) at.set(folder, ["--tmpfs"]);

  const covered = secret.filter(isShown).filter((path) => {
    const isGone = rebuilt.includes(dirname(path)) || isSecret(dirname(path));
    return !isGone && (lstat(path)?.isDirectory() || lstat(path)?.isFile());
  });
  const emptied = covered.filter((path) => lstat(path)?.isDirectory());
  for (const path of covered) {
    at.set(path, emptied.includes(path) ? ["--tmpfs"] : ["--ro-bind", "/dev/null"]);
  }

  // A folder with a mount on it cannot be renamed, even once that mount is buried under another.
  const pinned = fixed.filter((path) => lstat(path)?.isDirectory()).sort();
  const outermostFirst = [...at].sort(([first], [second]) => first.length - second.length);
  const mounts = [
    // With nothing mounted there, the root is an empty folder in memory.
    ...(listed ? [] : ["--ro-bind", "/", "/"]),
    ...pinned.toReversed().flatMap((folder) => ["--tmpfs", folder]),
    ...outermostFirst.flatMap(([path, how]) => [...how, path]),
    ...[...rebuilt, ...emptied].flatMap((folder) => ["--remount-ro", folder]),
    ...(listed ? ["--remount-ro", "/"] : []),
  ];
  return { mounts, frozen };
}

function mountFor(path: string, policy: Policy): string[] {
  if (lstat(path)?.isSymbolicLink()) return ["--symlink", readlinkSync(path)];
  return [isWritable(path, policy) ? "--bind-try" : "--ro-bind-try", path];
}

function namesIn(folder: string): string[] {
  const names = readdirSync(folder);
  if (names.length > MOST_NAMES) {
    throw new Error(
      `${folder} holds private files among over ${MOST_NAMES} others. Move some into a subfolder.`,
    );
  }
  return names.map((name) => join(folder, name));
}
