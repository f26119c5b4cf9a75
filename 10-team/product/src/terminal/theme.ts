// Themes: `dark`, `light`, or a JSON file that gives a colour to each kind of text.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { Chalk, type ChalkInstance, foregroundColorNames } from "chalk";
import * as z from "zod";
import { describeError } from "../lib/errors.ts";
import type { Host } from "../lib/host.ts";
import { didYouMean, isNearMiss } from "../lib/nearest.ts";
import { findEntry, resolvePath } from "../lib/paths.ts";
import { readJsonSettings } from "../lib/settings.ts";
import { type Palette, palette, type Role } from "./palette.ts";

export const themeSettings = { theme: z.string().default("dark") };

const colours = z.record(z.string(), z.string());
const themeFile = z.looseObject({ vars: colours.default({}), colors: colours });
type Theme = z.infer<typeof themeFile>;

/** The standard palette is the dark theme. Its yellow and its cyan are too pale for white. */
const LIGHT: Theme = {
  vars: {},
  colors: { user: "blue", warning: "130", code: "90", heading: "blue", link: "blue" },
};

/** The name of each role in a theme for the Pi coding agent. */
const PI_NAMES: Partial<Record<Role, string>> = {
  user: "accent",
  agent: "success",
  added: "toolDiffAdded",
  removed: "toolDiffRemoved",
  heading: "mdHeading",
  code: "mdCode",
  link: "mdLink",
};
const BOLD = ["user", "agent", "heading", "strong"];

export function loadTheme(
  name: string,
  workspace: string,
  host: Host,
  warn: (text: string) => void,
  /** Other themes, as files or as folders of them. */
  more: string[] = [],
) {
  const standard = palette(host);
  try {
    if (name.toLowerCase() === "dark") return standard;
    if (name.toLowerCase() === "light") return paletteOf(LIGHT, standard, host);
    const file =
      findTheme(name, [join(workspace, "themes"), ...more]) ?? resolvePath(workspace, name);
    if (!existsSync(file)) {
      throw new Error(
        `It must be dark, light or a file in themes/.${didYouMean(name, ["dark", "light"])}`,
      );
    }
    const theme = readJsonSettings(file, themeFile, warn);
    // Pi's themes have many more roles, so only a near miss of one of ours is worth a warning.
    const roles = Object.keys(standard);
    for (const role of Object.keys(theme.colors)) {
      const mistyped = !roles.includes(role.toLowerCase()) && isNearMiss(role, roles);
      if (mistyped) warn(`${file}: there is no role "${role}".${didYouMean(role, roles)}`);
    }
    return paletteOf(theme, standard, host);
  } catch (error) {
    warn(`The theme "${name}" is not used. ${describeError(error)}`);
    return standard;
  }
}

function findTheme(name: string, paths: string[]): string | undefined {
  const isIt = (path: string) => basename(path).toLowerCase() === `${name.toLowerCase()}.json`;
  return paths
    .map((path) => (isIt(path) ? path : findEntry(path, `${name}.json`, name)))
    .find(Boolean);
}

function paletteOf({ vars, colors }: Theme, standard: Palette, { env }: Host): Palette {
  const depth = /truecolor|24bit/.test(env.COLORTERM ?? "") ? 3 : 2;
  const chalk = new Chalk({ level: standard.user.level === 0 ? 0 : depth });
  const [given, named] = [inLowerCase(colors), inLowerCase(vars)];
  const themed = { ...standard };
  for (const role of Object.keys(standard) as Role[]) {
    const value = given.get(role) ?? given.get(PI_NAMES[role]?.toLowerCase() ?? role);
    if (value === undefined) continue;
    const painted = colourOf(named.get(value.toLowerCase()) ?? value, role, chalk);
    themed[role] = BOLD.includes(role) ? painted.bold : painted;
  }
  return themed;
}

function inLowerCase(colours: Record<string, string>): Map<string, string> {
  return new Map(Object.entries(colours).map(([name, value]) => [name.toLowerCase(), value]));
}

function colourOf(value: string, role: string, chalk: ChalkInstance): ChalkInstance {
  if (/^#([\da-f]{3}){1,2}$/i.test(value)) return chalk.hex(value);
  if (/^\d+$/.test(value) && Number(value) < 256) return chalk.ansi256(Number(value));
  const name = foregroundColorNames.find((name) => name.toLowerCase() === value.toLowerCase());
  if (name) return chalk[name];
  throw new Error(
    `Its colour for ${role} is "${value}". Write #rrggbb, 0 to 255, or a name like cyan.`,
  );
}
