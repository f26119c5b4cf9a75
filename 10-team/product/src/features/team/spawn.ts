// `team_spawn`: adds a teammate to the roster, and sends it its first letter.

import { join } from "node:path";
import * as z from "zod";
import type { Session } from "../../../../src/core/session.ts";
import { defineTool } from "../../../../src/core/tool.ts";
import { type Choices, likelyProvider, parseModel, parseProvider } from "../../config/config.ts";
import type { Limits } from "../../config/limits.ts";
import { delegated } from "../../core/delegate.ts";
import { keyFor } from "../../core/origins.ts";
import { unknownName } from "../../lib/nearest.ts";
import { forLead } from "./board-tools.ts";
import { type Mail, writerOf } from "./mail.ts";
import { checkName, type Personas } from "./personas.ts";
import { type Member, running, type Team, type Teams } from "./store.ts";
import { sameFolderIn, type Worktrees } from "./worktrees.ts";

const DEFAULT_TURNS = 50;

interface Options {
  teams: Teams;
  mail: Mail;
  personas: Personas;
  trees: Worktrees;
  /** Where worktrees are made. */
  worktreeFolder: string;
  limits: Limits;
  /** Throws if teammates cannot run in this process. */
  startWorker(): Promise<void>;
}

export function spawnTool(options: Options) {
  const { teams, mail, personas, trees, worktreeFolder, limits, startWorker } = options;

  function choicesFor(session: Session, model?: string): Choices {
    if (!model) return session.choices;
    const ids = personas.models().map(({ id }) => id);
    if (ids.length > 0 && !ids.includes(model))
      throw new Error(`models.json: ${unknownName("model", model, ids)}`);
    const chosen = parseProvider(parseModel(model));
    chosen.provider ??= likelyProvider(chosen.model, session.llm.wanted);
    return chosen;
  }

  async function worktreeFor(team: Team, name: string, wanted?: boolean, old?: Member) {
    const { findRepository, create } = trees(team.cwd);
    const repository = wanted === false ? undefined : await findRepository();
    const folder = join(worktreeFolder, team.id, name);
    if (repository) return await create(repository, folder, name, old?.worktree);
    if (wanted)
      throw new Error(`${team.cwd} is not in a git repository, so there can be no worktree.`);
    if (old?.worktree)
      throw new Error(`${name} has work in ${old.worktree.folder}. Use another name.`);
    return undefined;
  }

  return defineTool({
    name: "team_spawn",
    description:
      "Start a teammate, who works alongside you. Its mail wakes you, so do not wait or poll.",
    input: z.strictObject({
      name: z.string(),
      prompt: z.string().regex(/\S/, "must not be blank"),
      model: z.string().optional(),
      max_turns: z.int().min(1).max(1000).optional(),
      plan_first: z.boolean().optional(),
      worktree: z.boolean().optional(),
    }),
    offeredTo: forLead,
    async run({ prompt, max_turns = DEFAULT_TURNS, ...input }, context) {
      const { session } = context;
      const sender = writerOf(context);
      const name = checkName(input.name);
      const persona = personas.read(session.agent.id, name);
      const choices = choicesFor(session, input.model ?? persona?.model);
      const known = teams.of(context);
      const system = persona?.prompt ?? `You are ${name}.`;
      const member = { team: known.id, name, persona: system, choices };
      await startWorker();
      await mail.checkChain(known, sender);

      const { team, worktree } = await teams.change(known, async (team) => {
        const old = team.members.find((each) => each.name === name);
        if (old && old.state !== "stopped")
          throw new Error(`${name} is at work already. Use team_send.`);
        if (running(team).length >= limits.teammates) {
          throw new Error(`The team has ${limits.teammates} at work, which is its limit.`);
        }
        const worktree = await worktreeFor(team, name, input.worktree, old);
        const cwd = worktree ? sameFolderIn(worktree, team.cwd) : team.cwd;
        // A teammate acts as the lead's user, with that role, but in its own lane and session.
        const from = {
          ...team.lead,
          agent: team.agent,
          conversation: keyFor("team", team.id, name, crypto.randomUUID().slice(0, 8)),
          delegate: { ...delegated(sender, session), cwd, member },
        };
        const plan = input.plan_first ? "required" : undefined;
        team.members = [
          ...team.members.filter((each) => each !== old),
          { name, state: "active", from, max_turns, plan, worktree },
        ];
        return { team, worktree };
      });

      const first = input.plan_first
        ? "\n\nChange nothing yet. First send me your plan, with the type plan."
        : "";
      await mail.send(team, sender, { to: name, content: prompt + first });
      const where = worktree
        ? `on the branch ${worktree.branch}, from the last commit of ${worktree.base}`
        : "in your own folder, with no worktree";
      return `${name} has started, ${where}.`;
    },
  });
}
