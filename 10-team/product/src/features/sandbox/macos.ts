// The sandbox on macOS: a profile for sandbox-exec, in which a later rule beats an earlier one.
import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isInside, realPath } from "../../lib/real-path.ts";
import type { System } from "./enclosure.ts";

const BASICS = `(version 1)
(deny default)
(allow process-exec process-fork file-read* ipc-posix-sem)
(allow signal process-info* (target same-sandbox))
(allow sysctl-read)
(deny sysctl-read (sysctl-name-prefix "kern.proc"))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-write-data file-ioctl (literal "/dev/null") (literal "/dev/zero") (subpath "/dev/fd"))`;

export const macos: System = {
  advice: "It needs /usr/bin/sandbox-exec, which cannot start inside another sandbox.",

  launch(policy, _env, proxy) {
    const { writable, secret, readOnly, fixed, onlyRead } = policy;
    if (onlyRead) throw new Error("sandbox.only_read needs Linux.");
    const temporary = realPath(mkdtempSync(join(tmpdir(), "brine-sandbox-")));
    const proxyPort = proxy && Number(proxy.address);
    const reopened = writable.filter((folder) =>
      readOnly.some((path) => path !== folder && isInside(path, folder)),
    );
    const rules = [
      BASICS,
      ...[...writable, temporary].map(allowWriting),
      ...readOnly.map((path) => `(deny file-write* ${inAnyCase(path)})`),
      ...reopened.map(allowWriting),
      ...secret.map((path) => `(deny file-read* file-write* ${inAnyCase(path)})`),
      ...fixed.map((path) => `(deny file-write* (literal ${quoted(path)}))`),
      proxy ? `(allow network-outbound (remote tcp "localhost:${proxyPort}"))` : "",
    ];
    return {
      launcher: ["/usr/bin/sandbox-exec", "-p", rules.join("\n")],
      temporary,
      proxyPort,
      frozen: [],
      cleanUp: () => rm(temporary, { recursive: true, force: true }),
    };
  },
};

function allowWriting(folder: string): string {
  return `(allow file-write* (subpath ${quoted(folder)}))`;
}

function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&")}"`;
}

/** Matches a path and all within it. A file that is created as .ENV would be read as .env. */
function inAnyCase(path: string): string {
  const pattern = path
    .replace(/[.*+?^${}()|[\]\\]/g, "\\$&")
    .replace(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`);
  return `(regex ${quoted(`^${pattern}(/|$)`)})`;
}
