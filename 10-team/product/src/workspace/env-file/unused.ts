// Warns of each variable in the workspace's .env that nothing reads.
import { basename, dirname, join } from "node:path";
import { configFiles } from "../../config/config.ts";
import { PROVIDER_NAMES, providerOf } from "../../core/providers.ts";
import type { Env } from "../../lib/env.ts";
import { didYouMean } from "../../lib/nearest.ts";
import { entriesOf, findEntry, foldersWith } from "../../lib/paths.ts";
import { readTextFile } from "../../lib/text-file.ts";
import { FOR_PROCESS, variablesIn, zoneNamed } from "./apply.ts";

/** These are needed before any .env is read, or are meant for other programs. */
const TOO_LATE = /^(BRINE_WORKSPACE|BRINE_DOCKER|NODE_\w+|XDG_\w+|PATH|HOME|TERM|LANG|LC_\w+)$/;
const MOST_NAMED = 10;

/** The variables that the base reads. */
export function knownVariables(): string[] {
  return [
    ...PROVIDER_NAMES.map(providerOf).flatMap(({ env }) => [`${env}_API_KEY`, `${env}_BASE_URL`]),
    ...["ANTHROPIC_WORKSPACE_ID", "KEYS_FILE_PATH", "VERBOSE"],
    ...["HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", ...FOR_PROCESS],
  ];
}

interface Places {
  workspace: string;
  file: string;
  agents: string;
  spareKeys: string;
  /** The variables that features read. */
  alsoKnown: string[];
}

export function nameUnusedVariables(places: Places, real: Env, warn: (text: string) => void): void {
  const { file } = places;
  const saved = variablesIn(file);
  if (saved.TZ && saved.TZ.toLowerCase() !== real.TZ?.toLowerCase() && zoneNamed(saved.TZ)) {
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    warn(
      `The time zone is ${zone}, and not TZ in ${file}, which counts only if the command starts with no TZ.`,
    );
  }

  const known = [...knownVariables(), ...places.alsoKnown];
  const names = new Set(Object.keys(saved).map((name) => name.toUpperCase()));
  const unknown = [...names.difference(new Set(known))];
  if (unknown.length === 0) return;
  const settings = settingsText(places).toUpperCase();
  const unused = unknown.filter((name) => !settings.includes(`\${${name}}`));
  const lowered = known.map((name) => name.toLowerCase());
  for (const name of unused.slice(0, MOST_NAMED)) {
    const hint = didYouMean(name, lowered).replace(/".*"/, (meant) => meant.toUpperCase());
    const advice = TOO_LATE.test(name)
      ? " Set it in the environment."
      : hint || ` Name it in the config as \${${name}}, or remove it. Commands do not get it.`;
    warn(`${name} in ${file} does nothing.${advice}`);
  }
  const more = unused.length - MOST_NAMED;
  if (more > 0) warn(`${file} has ${more} more that do nothing.`);
}

/** The text of the files in which `${NAME}` is expanded: settings, and Markdown with front matter. */
function settingsText({ workspace, agents, spareKeys }: Places): string {
  const homes = [workspace, ...foldersWith(agents, "AGENT.md").map(({ folder }) => folder)];
  const definitions = homes
    .flatMap((home) => entriesOf(home).map((name) => join(home, name)))
    .filter((path) => /\.md$/i.test(path))
    .map(textOf)
    .filter((text) => /^\s*---/.test(text));
  return [...[...configFiles(workspace), spareKeys].map(textOf), ...definitions].join("\n");
}

/** Ignores a file that cannot be read, since the file's own loader reports it. */
function textOf(path: string): string {
  try {
    return readTextFile(findEntry(dirname(path), basename(path)) ?? path);
  } catch {
    return "";
  }
}
