// The crons feature by itself, as a gateway or a worker has it. The test plays the server's part.

import { TERMINAL } from "../../../../../src/core/sender.ts";
import { standInApp } from "../../../../test/support/app.ts";
import { sqliteStore } from "../../../base/store/index.ts";
import { foldersOf } from "../../../config/folders.ts";
import crons from "../index.ts";

export async function cronFeature(workspace, clock, role = "owner") {
  const store = await sqliteStore(undefined, clock);
  const [inbox, outbox] = [store.queue("inbox"), store.queue("outbox")];
  const paths = ["agents", "skills", "history", "prompts", "logging", "crons", "memories"];
  const [jobs] = crons.start(
    standInApp({
      ...clock,
      warn() {},
      store,
      inbox,
      outbox,
      folders: foldersOf(
        workspace,
        Object.fromEntries(paths.map((name) => [`${name}_path`, name])),
      ),
      reading: { warn() {} },
      agents: { load: (id) => ({ id }) },
      people: { roleOf: () => "owner" },
      zones: { of() {}, label: () => "" },
      home: { place: () => TERMINAL },
      limits: { jobs_per_user: 10 },
      config: { default_agent: "pickle" },
    }),
  );
  const context = {
    sender: { ...TERMINAL, role },
    session: { agent: { id: "pickle" }, log: { entries: [] } },
  };
  async function begin() {
    await jobs.commands()[0].execute("run job", context.session, context);
    await jobs.tick();
    const [job] = await inbox.waiting();
    await inbox.drop(job);
    return { job, why: () => jobs.whyCancelled(job.data.from) };
  }
  const use = (name, input) => jobs.tools.find((tool) => tool.name === name).run(input, context);
  return { jobs, clock, inbox, begin, use };
}
