// For `doctor`: whether each job can be read, and has an agent.

import type { Check, Say } from "../../cli/doctor/checks.ts";
import { listOf } from "../../cli/doctor/checks.ts";
import { MEND, needAgent } from "../../cli/doctor/definitions.ts";
import type { Subject } from "../../cli/doctor/subject.ts";
import { jobLibrary } from "./library.ts";

export function jobsCheck(subject: Subject): Check {
  const { folders, reading } = subject;
  function run(say: Say): void {
    const found = jobLibrary(folders, reading(say)).list().jobs;
    say.ok(
      listOf(
        found.map(({ id, enabled }) => (enabled ? id : `${id} (off)`)),
        "job",
      ),
    );
    for (const { id, agent } of found) {
      if (agent) needAgent(subject, agent, `The job "${id}"`, say);
    }
  }

  return { name: "jobs", fix: MEND, run };
}
