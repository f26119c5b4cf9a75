// What both files of tests of jobs use.

import { join } from "node:path";
import { cron } from "./jobs.ts";

export const hourly = (more = "") => ({ "crons/job/CRON.md": cron(`every: 1h\n${more}`) });
export const tea = { name: "Tea", at: "in 10m", prompt: "Remind them of tea." };
export const fileOf = (run, id) => join(run.workspace, "crons", id, "CRON.md");
export const toolsIn = (request) => request.tools.map(({ name }) => name);

export const beat = (text) => ({ "agents/pickle/HEARTBEAT.md": text });
