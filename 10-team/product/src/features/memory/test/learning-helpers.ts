// What the tests of reflection and the dream use.

import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { household, stageOf } from "./learner.ts";

export const journal = ({ workspace }) =>
  globSync(".state/memory/*/*/turns/*.json", { cwd: workspace });
export const stages = ({ api }) => api.learning.map(stageOf);

const habits = new Map();

/** A household in which `line` was said and dreamt of on each day. Each such past is played once. */
export async function withHabit(line, days) {
  const key = JSON.stringify([line, days]);
  if (!habits.has(key)) {
    const { say, workspace } = await household();
    for (const day of days) await say([line, "/dream"], { day });
    const paths = globSync(["memories/*.md", ".state/memory/*/*/*.json"], { cwd: workspace });
    habits.set(
      key,
      paths.map((path) => [path, readFileSync(join(workspace, path), "utf8")]),
    );
  }
  return await household(Object.fromEntries(habits.get(key)));
}
