// /crons: lists the jobs, shows one, or runs one now.

import type { Command } from "../../../../src/core/command.ts";
import type { App } from "../../base/app.ts";
import type { JobFiles } from "./job-files.ts";
import { noServerWarning } from "./wording.ts";

const RUN = /^run\s+(.+)/is;

export function cronsCommand(app: App, { library, runs, view }: JobFiles): Command {
  return {
    name: "crons",
    usage: "[id | run <id>]",
    description: "Show the scheduled jobs, or run one now",
    role: "user",
    readOnly: (args) => !RUN.test(args),
    complete: () => library.list().jobs.flatMap(({ id }) => [id, `run ${id}`]),
    async execute(args, _session, { sender }) {
      const wanted = RUN.exec(args)?.[1];
      if (!wanted) return args ? view.show(args, sender) : view.list(sender);
      const { id } = view.findOwn(wanted, sender);
      runs.ask(id);
      return `${id} will run in a moment.${await noServerWarning(app)}`;
    },
  };
}
