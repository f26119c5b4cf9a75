// Scheduled jobs: their tools, their command, their part of the prompt, and the tick that runs them.

import { join } from "node:path";
import type { Command } from "../../../../src/core/command.ts";
import { envelope } from "../../../../src/core/envelope.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import type { Sender } from "../../../../src/core/sender.ts";
import type { App } from "../../base/app.ts";
import { defineFeature } from "../../base/definition.ts";
import type { Folders } from "../../config/folders.ts";
import { heldStill } from "../../core/held-still.ts";
import { keyFor, kindOf } from "../../core/origins.ts";
import type { Asker, OpenFolder } from "../../core/reach.ts";
import { takingTurns } from "../../lib/in-turn.ts";
import { chatNotes } from "./chat-notes.ts";
import { deletions } from "./deletions.ts";
import { failures } from "./failures.ts";
import { jobLibrary } from "./library.ts";
import { oneOffs } from "./one-offs.ts";
import { isForeign, readingJobFiles } from "./outside.ts";
import { results } from "./results.ts";
import { retries } from "./retries.ts";
import { cronRoutes } from "./routes.ts";
import { runLog } from "./runs.ts";
import { scheduler } from "./scheduler.ts";
import { starter } from "./start.ts";
import { cronTools } from "./tools.ts";
import { jobView } from "./view.ts";
import { watchdog } from "./watchdog.ts";

const MOST_IN_PROMPT = 20;
const IN_A_RUN =
  "## Scheduled run\n\nThe clock started this turn, and nobody is watching. Do now what the " +
  "message says: if it asks for a reminder, give the reminder. Your last message is sent to the " +
  "job's chat. If there is nothing to say, or post_message has said it, reply only HEARTBEAT_OK.";

export default defineFeature({
  tools: ["cron_add", "cron_list", "cron_remove", "cron_update", "post_message"],
  defaults: join(import.meta.dirname, "default_workspace"),
  doctor: async (subject) => [(await import("./doctor.ts")).jobsCheck(subject)],
  start: crons,
});

function crons(app: App): Feature {
  const { folders, reading, store, now, people, agents, inbox, outbox, home, limits, sleep } = app;
  const options = {
    folders,
    reading,
    store,
    now,
    people,
    agents,
    inbox,
    outbox,
    home,
    limits,
    sleep,
    sessions: app.storage.sessions,
    hasTerminal: Boolean(app.options.chat),
    defaultAgent: () => app.config.default_agent,
  };
  const state = join(folders.workspace, ".state", "crons");
  const library = jobLibrary(folders, reading);
  const runs = runLog(state);
  const view = jobView(library, runs, now);
  const deleted = deletions({ library, runs, folder: join(state, "deleted"), now });
  const { whyCancelled } = deleted;
  const inTurn = takingTurns(join(state, "jobs.lock"));
  const parts = { ...options, library, runs, view, inTurn, whyCancelled, warn: reading.warn };

  const chat = chatNotes({ ...parts, notes: store.queue("job-notes") });
  const retrying = retries({ ...parts, waiting: store.queue("job-retries") });
  const endings = {
    chat,
    retries: retrying,
    failures: failures({ ...parts, retries: retrying }),
    oneOffs: oneOffs(parts),
    deletions: deleted,
  };
  const startDue = scheduler({
    ...parts,
    start: starter({ ...parts, ...endings }),
    restore: endings.oneOffs.restore,
  });

  async function tick(): Promise<void> {
    await deleted.compareWith(await startDue());
    await retrying.tick();
  }

  async function serverWarning(): Promise<string> {
    const warning = " No server is running, and nothing runs until one does. Start `brine server`.";
    return (await app.storage.serverRuns()) ? "" : warning;
  }

  const command: Command = {
    name: "crons",
    usage: "[id | run <id>]",
    description: "Show the scheduled jobs, or run one now",
    role: "user",
    complete: () => library.list().jobs.flatMap(({ id }) => [id, `run ${id}`]),
    async execute(args, _session, { sender }) {
      const wanted = /^run\s+(.+)/is.exec(args)?.[1];
      if (!wanted) return args ? view.show(args, sender) : view.list(sender);
      const { id } = view.findOwn(wanted, sender);
      runs.ask(id, crypto.randomUUID());
      return `${id} will run in a moment.${await serverWarning()}`;
    },
  };

  function promptFor(sender: Sender): string {
    if (sender.delegate) return "";
    if (sender.schedule) return IN_A_RUN;
    const jobs = view
      .visibleTo(sender)
      .jobs.filter((job) => job.enabled && !isForeign(job, sender, options.people));
    if (jobs.length === 0) return "";
    const lines = jobs.map(({ id, name, timing }) => `- ${id}: ${name}. ${timing.words}`);
    const listed = envelope("jobs", lines.slice(0, MOST_IN_PROMPT).join("\n"));
    return `## Scheduled jobs\n\nSome of them, as this session began. cron_list has all, as they are now.\n\n${listed}`;
  }

  function audienceOf(sender: Sender): string {
    return view.seesAll(sender) ? "" : keyFor(sender.platform, sender.chat);
  }

  const listing = heldStill((_session, sender) => promptFor(sender), audienceOf);
  const overdue = watchdog({ ...parts, chat });
  return {
    stages: { prompt: "schedule", input: "news", wrapModel: "round", output: "record" },
    prompt: listing.prompt,
    wrapModel: overdue.wrapModel,
    wrapTool: readingJobFiles(folders.crons_path, library, options.people),
    observe(event, session) {
      listing.observe?.(event, session);
      overdue.observe?.(event, session);
    },
    input: chat.input,
    output: results({ ...parts, ...endings }),
    tools: [...cronTools({ ...parts, deletions: deleted, serverWarning }), chat.postMessage],
    commands: () => [command],
    routes: cronRoutes({ ...parts, deletions: deleted }),
    openFolders: (asker) => cronFolders(folders, asker),
    versionOfJob: (id) => library.get(id)?.version,
    whyCancelled,
    tick,
  };
}

/** A CRON.md says whose authority it has, so only the owner may write one, and never from a job. */
function cronFolders({ crons_path }: Folders, { sender }: Asker): OpenFolder[] {
  const isOpen = sender.role === "owner" && kindOf(sender) === "person";
  return isOpen ? [{ folder: crons_path, writable: true, unhides: true }] : [];
}
