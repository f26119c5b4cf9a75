// The sandbox on Linux: bubblewrap, with its own view of the files, processes and network.
import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import type { Env } from "../../lib/env.ts";
import { isInside } from "../../lib/real-path.ts";
import type { System } from "./enclosure.ts";
import { mountsFor } from "./mounts.ts";
import { namesOnTheWay } from "./policy.ts";
import { seccompFilter } from "./seccomp.ts";

const PROXY_PORT = 3128;
const CONFINED = [
  ...["--unshare-all", "--unshare-user", "--disable-userns"],
  ...["--cap-drop", "ALL", "--die-with-parent", "--seccomp", "4"],
];

/** Bubblewrap reads the filter from a descriptor. A pipe leaves no file to clean up. */
const WITH_FILTER = 'filter=$1; shift; printf "$filter" | "$@" 4<&0 </dev/null';

/** Forwards a port in the sandbox's network to the proxy's socket, and waits until it listens. */
const WITH_BRIDGE = `
  "$1" TCP4-LISTEN:${PROXY_PORT},bind=127.0.0.1,fork,backlog=128 "UNIX-CONNECT:$2" >/dev/null 2>&1 &
  until { read -r heading && read -r listener; } </proc/net/tcp; do kill -0 $! || exit; done
  shift 2; exec "$@"`;

export const linux: System = {
  advice:
    "It needs bubblewrap 0.8 or later, and permission to create user namespaces. On Ubuntu, give bwrap " +
    "an AppArmor profile that allows userns. In a container, allow them in its security options.",

  launch(policy, env, proxy) {
    const bwrap = findProgram("bwrap", "bubblewrap", env, policy.cwd);
    const { mounts, frozen } = mountsFor(policy);
    const filter = [...seccompFilter()].map((byte) => `\\${byte.toString(8)}`).join("");
    const launcher = [
      ...["/bin/sh", "-c", WITH_FILTER, "sh", filter],
      ...[bwrap, ...CONFINED, ...(proxy ? ["--share-net"] : [])],
      ...[...mounts, "--chdir", policy.cwd, "--"],
    ];
    if (!proxy) return { launcher, frozen, temporary: "/tmp" };

    // The bridge needs a Unix socket, so it runs outside the seccomp filter, and shares only the network.
    const socat = findProgram("socat", "socat", env, policy.cwd);
    const bridge = [
      ...[bwrap, "--unshare-user", "--unshare-net", "--dev-bind", "/", "/", "--"],
      ...["/bin/sh", "-c", WITH_BRIDGE, "sh", socat, String(proxy.address)],
    ];
    return { launcher: [...bridge, ...launcher], frozen, temporary: "/tmp", proxyPort: PROXY_PORT };
  },
};

/** Skips the working folder, where one command could leave a fake bwrap for the next. */
function findProgram(name: string, packageName: string, env: Env, cwd: string): string {
  const found = (env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && existsSync(join(folder, name)))
    .map((folder) => join(folder, name))
    .find((path) => !namesOnTheWay(path).some((passed) => isInside(cwd, passed)));
  if (found) return found;
  throw new Error(`${name} is not on PATH. Install it, as with: sudo apt install ${packageName}`);
}
