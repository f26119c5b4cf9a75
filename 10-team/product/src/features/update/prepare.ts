// Detects how this copy was installed, and prepares a new copy in the same way.
import { join } from "node:path";
import type { Host } from "../../lib/host.ts";
import { IS_INSTALLED, PACKAGE_FOLDER } from "../../lib/installation.ts";
import { realPath } from "../../lib/real-path.ts";
import { fromCheckout } from "./checkout.ts";
import { fromNpm } from "./npm.ts";

const ENTRIES = ["bin/brine.js", "bin/relaunched.js", "product/src/main.ts"];

/** Undefined if there is nothing newer. */
export async function prepare(source: string, typedIn: string, host: Host, signal: AbortSignal) {
  const { env, argv } = host;
  if (env.BRINE_DOCKER) {
    throw new Error(
      "It runs from a Docker image. On the host, get the new source, then run " +
        "`docker compose build --pull` and `docker compose up --detach`.",
    );
  }
  if (!ENTRIES.some((entry) => join(PACKAGE_FOLDER, entry) === realPath(argv[1] ?? ""))) {
    throw new Error("It is part of another program. Upgrade it in that program's package.json.");
  }
  if (IS_INSTALLED) return await fromNpm(PACKAGE_FOLDER, source, typedIn, { env, signal });
  if (source) throw new Error("A checkout follows its branch's upstream. Type /update alone.");
  return await fromCheckout(PACKAGE_FOLDER, { env, signal });
}
