// What both files of tests of reflection and the dream use.

import { globSync } from "node:fs";
import { stageOf } from "./learner.ts";

export const journal = ({ workspace }) =>
  globSync(".state/memory/*/*/turns/*.json", { cwd: workspace });
export const stages = ({ api }) => api.learning.map(stageOf);
