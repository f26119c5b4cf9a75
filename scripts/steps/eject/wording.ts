// Rewrites the course's text for a project that stands alone, under its own name.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { ejectedPath, withoutProductFolder } from "./layout.ts";
import { ORIGIN_FILE } from "./origin.ts";

const SUBCOMMANDS =
  "approvals|backup|chat|doctor|import|init|install|list|memory|remove|restore|server|sessions|token|update";
/** Where the word is the command. Elsewhere it names a file, a user or a stored format, and stays. */
const COMMAND = [
  String.raw`(?<![\w./@-]|--rm |--unit )brine(?= (?:${SUBCOMMANDS})\b| -|-\*\.tgz)`,
  "(?<=(?<!schemas? )`)brine(?=`)",
  "^brine$",
  '(?<="tini", "--", ")brine',
  String.raw`(?<=--filter \d\d )brine`,
  String.raw`@brine/\d\d`,
].join("|");

const titleOf = (name: string) => name.charAt(0).toUpperCase() + name.slice(1);

/** In a link to a heading of the manual that has the name, such as `sandbox.md#brines-own-git`. */
const IN_ANCHOR = /(?<=\]\([\w./-]*#(?:[\w-]+-)?)brine(?=s?[-)])/g;

/** For prose. */
export function renamed(text: string, name: string): string {
  return text
    .replace(new RegExp(COMMAND, "gm"), name)
    .replace(IN_ANCHOR, name)
    .replace(/\bBrine\b/g, titleOf(name));
}

const NAMED_IN_PROSE = /^(Dockerfile|brine\.service)$|(^|\/)default_workspace\/.*\.(md|yaml)$/;

/** For the file at `path` in the fork. Code takes the name from one file, and is otherwise left alone. */
export function withName(text: string, path: string, name: string): string {
  if (path === "src/lib/name.ts") return text.replace('= "brine";', `= "${name}";`);
  return NAMED_IN_PROSE.test(path) ? renamed(text, name) : text;
}

const COURSE_SECTIONS = ["The course's tests", "The course and the product"];
const COURSE_ANCHORS = ["#the-courses-tests", "#the-course-and-the-product"];

/** For a page in the folder `docs`, where `step` held the product. */
export function standingAlone(page: string, step: string, docs: string): string {
  const sections = page.split(/^(?=## )/m);
  const kept = sections.filter(
    (text) => !COURSE_SECTIONS.includes(/^## (.*)/.exec(text)?.[1] ?? ""),
  );
  const relinked = kept
    .join("")
    .replace(/\n+$/, "\n")
    .replace(/^`npm test` runs Biome[\s\S]*?\n\n/m, `${CHECKS}\n\n`)
    .replace(/\[([^\]]*)\]\((?!\w+:)([^)#]*)([^)]*)\)/g, (_, text, path, anchor) => {
      const moved = movedLink(path, step);
      const isKept = moved !== undefined && existsSync(join(docs, moved));
      // A link to what was left behind becomes its text.
      return isKept && !COURSE_ANCHORS.includes(anchor) ? `[${text}](${moved}${anchor})` : text;
    });
  return withoutProductFolder(relinked)
    .replace(/pnpm --filter \d\d /g, "pnpm ")
    .replace(new RegExp(`\\b${step}/(?=[\\w.])`, "g"), "");
}

function movedLink(path: string, step: string): string | undefined {
  const [, folder, inside = ""] = /^\.\.\/(\d\d-[\w-]+)\/?(.*)/.exec(path) ?? [];
  if (folder === undefined) return path;
  // A link to a step's folder is one to its lesson.
  const moved = folder === step && inside !== "" ? ejectedPath(inside) : undefined;
  return moved === undefined ? undefined : `../${moved}`;
}

const CHECKS =
  "`pnpm check` runs Biome, the type check and the tests. `pnpm format` fixes what Biome can.";

/** `course` is the course's README, whose table of the manual is kept. */
export function readmeFor(name: string, pnpm: string, course: string, folder: string): string {
  const rows = /^## The manual\n+((?:(?:\|.*|### .*|)\n)+)/m.exec(course)?.[1]?.split("\n") ?? [];
  const isKept = (row: string) =>
    [...row.matchAll(/\]\(([^)#]+)/g)].every(([, path = ""]) => existsSync(join(folder, path)));
  return `# ${titleOf(name)}

A personal AI agent, for the terminal and for chat apps. It needs Node 20 or later.

\`\`\`sh
npm install --global ${pnpm}
pnpm install
pnpm chat     # with no ANTHROPIC_API_KEY in .env, a practice model answers
pnpm check    # lint, types and tests; .ci/run does the same in CI
\`\`\`

[\`src/app.ts\`](src/app.ts) builds the agent, and [\`src/features/index.ts\`](src/features/index.ts) lists its features.

It began as the product of the Brine course, at the commit in [\`${ORIGIN_FILE}\`](${ORIGIN_FILE}). Comments,
\`BRINE_\` variables, \`.brine\` folders, file names and stored formats keep that name. Where the manual speaks of steps, \`pnpm steps\` or \`pnpm bench\`,
it means the course.

## The manual

${renamed(rows.filter(isKept).join("\n"), name)}
[MIT licence](LICENSE).
`;
}
