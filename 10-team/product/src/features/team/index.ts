// A team: a lead, teammates that it mails, and a board of tasks that they share.

import { join } from "node:path";
import type { Feature } from "../../../../src/core/feature.ts";
import type { Origin } from "../../../../src/core/sender.ts";
import type { App } from "../../base/app.ts";
import { defineFeature } from "../../base/definition.ts";
import type { Asker, OpenFolder } from "../../core/reach.ts";
import { realPath } from "../../lib/real-path.ts";
import { withoutSecrets } from "../../lib/secrets.ts";
import { helperLines } from "../../terminal/tool-lines.ts";
import { activities } from "./activity.ts";
import { boardTools } from "./board-tools.ts";
import { teamCommands } from "./commands.ts";
import { gitWith } from "./git.ts";
import { teamInChat } from "./in-chat.ts";
import { mailing } from "./mail.ts";
import { mailTools } from "./mail-tools.ts";
import { members } from "./member.ts";
import { personas } from "./personas.ts";
import { teamRoutes } from "./routes.ts";
import { spawnTool } from "./spawn.ts";
import { teamIdOf, teamStore } from "./store.ts";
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
  async backup({ workspace }, { host }) {
    const { worktreeBackup } = await import("./worktree-backup.ts");
    return {
      work: worktreeBackup(
        gitWith(() => withoutSecrets(host.env, [])),
        realPath(workspace),
      ),
    };
  },
  start: team,
});

function team(app: App): Feature[] {
  const { folders, reading, reach, limits, agents, inbox, terminal, now } = app;
  // A server runs a teammate as it runs any conversation. A chat has to start a worker for them.
  const local = app.options.command === "server" ? undefined : teamInChat(app);
  const prepare = async () => void (await local?.start());
  const options = {
    folders,
    reading,
    reach,
    limits,
    agents,
    inbox,
    now,
    prepare,
    sessions: app.sessions,
  };
  const worktreeFolder = join(folders.workspace, ".worktrees");
  const teams = teamStore(join(folders.workspace, ".state", "teams"));
  const mail = mailing(options);
  const trees = worktrees(
    gitWith(() => withoutSecrets(terminal.host.env, app.secretsOf())),
    options.reach,
  );
  const people = personas(folders, teams, options.reading, options.now);
  const activity = activities(helperLines(terminal.screen, app.options), app.storage.peers?.turns);
  const { feature, guard, retire } = members(teams, mail, trees);
  const parts = { ...options, teams, mail, trees, people, activity, retire, worktreeFolder };

  const tools = [
    spawnTool(parts),
    ...mailTools(teams, mail, prepare),
    people.tool,
    ...boardTools(teams, tasks(trees, mail)),
  ];
  /** So that the lead can read what it is asked to accept. */
  function openFolders(asker: Asker): OpenFolder[] {
    if (asker.sender.delegate) return [];
    return [{ folder: join(worktreeFolder, teamIdOf(asker)), writable: false }];
  }

  /** Does for one teammate what `/team stop` does, short of ending its turn. */
  async function dismiss({ delegate, conversation }: Origin): Promise<void> {
    const known = delegate?.member && teams.read(delegate.member.team);
    const member = known?.members.find(({ from }) => from.conversation === conversation);
    if (known && member) await retire(known, member.name, "been stopped");
  }

  return [
    {
      ...feature,
      ...guard,
      stages: { prompt: "delegation", wrapTool: "refuse", wrapModel: "cancel", output: "forward" },
      tools,
      routes: teamRoutes(teams, activity),
      wrapSend: activity.watching,
      openFolders,
      dismiss,
    },
    teamCommands(parts),
    local?.feature ?? {},
  ];
}
