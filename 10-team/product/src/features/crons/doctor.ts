// For `doctor`: checks that each job can be read, and that its agent exists.

import { type Check, listOf, type Say } from "../../cli/doctor/checks.ts";
import { MEND, needAgent } from "../../cli/doctor/definitions.ts";
import type { Subject } from "../../cli/doctor/subject.ts";
import { jobLibrary } from "./library.ts";

export function jobsCheck(subject: Subject): Check {
  function run(say: Say): void {
    const { jobs } = jobLibrary(subject.folders, subject.reading(say)).list();
    const names = jobs.map(({ id, enabled }) => (enabled ? id : `${id} (off)`));
    say.ok(listOf(names, "job"));
    for (const { id, agent } of jobs) if (agent) needAgent(subject, agent, `The job "${id}"`, say);
  }
  return { name: "jobs", fix: MEND, run };
}
