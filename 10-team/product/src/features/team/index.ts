// A team: a lead, teammates that it mails, and a board of tasks that they share.

import { join } from "node:path";
import type { Feature } from "../../../../src/core/feature.ts";
import type { App } from "../../base/app.ts";
import { defineFeature } from "../../base/definition.ts";
import type { Asker, OpenFolder } from "../../core/reach.ts";
import { lazyRoutes } from "../../http/routes.ts";
import { withoutSecrets } from "../../lib/secrets.ts";
import { helperLines } from "../../terminal/tool-lines.ts";
import { activities } from "./activity.ts";
import { boardTools } from "./board-tools.ts";
import { teamCommands } from "./commands.ts";
import { confinedBy } from "./confined-git.ts";
import { teamGit } from "./git.ts";
import { teamInChat } from "./in-chat.ts";
import { mailing } from "./mail.ts";
import { mailTools } from "./mail-tools.ts";
import { members } from "./member.ts";
import { personaFiles } from "./personas.ts";
import { spawnTool } from "./spawn.ts";
import { TEAMS, teamIdOf, teamStore, WORKTREES } from "./store.ts";
import { tasks } from "./tasks.ts";
import { worktrees } from "./worktrees.ts";

export default defineFeature({
  tools: [
    "claim_task",
    "task_board_detail",
    "task_board_overview",
    "task_create",
    "task_remove",
    "task_submit",
    "task_update",
    "team_persona",
    "team_read_inbox",
    "team_send",
    "team_spawn",
    "team_status",
  ],
  defaults: join(import.meta.dirname, "default_workspace"),
  views: join(import.meta.dirname, "console"),
  async backup(options, terminal) {
    const { worktreeBackup } = await import("./worktree-backup.ts");
    return { work: worktreeBackup(options, terminal) };
  },
  start: team,
});

function team(app: App): Feature[] {
  const { workspace, limits, terminal } = app;
  // A server runs a teammate like any other conversation. A chat has to start a worker for them.
  const local = app.options.command === "server" ? undefined : teamInChat(app);
  const startWorker = async () => void (await local?.start());
  const worktreeFolder = join(workspace, WORKTREES);
  const teams = teamStore(join(workspace, TEAMS));
  const mail = mailing(app.inbox, limits, app.engine.monitor);
  function trees(cwd: string) {
    const env = withoutSecrets(terminal.host.env, app.secretsOf());
    const [sandbox] = app.engine.hooks().all("sandbox");
    return worktrees(teamGit(cwd, env, confinedBy(sandbox, worktreeFolder)), app.reach);
  }
  const personas = personaFiles(app, teams);
  const activity = activities(app, helperLines(terminal.screen, app.options));
  const { feature: teammateRules, retire } = members(teams, mail, trees);

  /** The lead may read its teammates' worktrees, to review their work. */
  function openFolders(asker: Asker): OpenFolder[] {
    if (asker.sender.delegate) return [];
    return [{ folder: join(worktreeFolder, teamIdOf(asker)), writable: false }];
  }

  return [
    {
      tools: [
        spawnTool({ teams, mail, personas, trees, worktreeFolder, limits, startWorker }),
        ...mailTools(teams, mail, startWorker),
        personas.tool,
        ...boardTools(teams, tasks(trees, mail)),
      ],
      routes: lazyRoutes(async () => (await import("./routes.ts")).teamRoutes(teams, activity)),
      wrapSend: activity.track,
      openFolders,
    },
    teamCommands({ teams, mail, personas, activity, retire }),
    teammateRules,
    local?.feature ?? {},
  ];
}
