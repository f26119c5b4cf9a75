// /teams: every lead's teammates and board.

import { sourceOf } from "../../core/origins.ts";
import type { Routes } from "../../http/routes.ts";
import { describeError } from "../../lib/errors.ts";
import type { Activity } from "./activity.ts";
import { blockersOf } from "./board.ts";
import type { BrokenTeam, MemberView, TeamView } from "./shapes.ts";
import type { Member, Team, Teams } from "./store.ts";

export function teamRoutes(teams: Teams, activity: Activity): Routes {
  async function memberView(member: Member): Promise<MemberView> {
    const { name, state, note = null, plan = null, worktree } = member;
    const { text: doing = null, isWaiting: waiting = false } = (await activity.of(member)) ?? {};
    return { name, state, note, plan, doing, waiting, branch: worktree?.branch ?? null };
  }

  async function teamView({ id, agent, lead, cwd, members, stories }: Team): Promise<TeamView> {
    return {
      id,
      agent_id: agent,
      source: sourceOf(lead),
      folder: cwd,
      members: await Promise.all(members.map(memberView)),
      stories: stories.map((story) => ({
        ...story,
        tasks: story.tasks.map((task) => ({
          ...task,
          waits_for: blockersOf(stories, story, task),
        })),
      })),
    };
  }

  async function entryFor(id: string): Promise<(TeamView | BrokenTeam)[]> {
    try {
      const team = teams.read(id);
      return team ? [await teamView(team)] : [];
    } catch (error) {
      return [{ id, error: describeError(error) }];
    }
  }

  return (api) => {
    api.get(
      "/teams",
      { schema: { tags: ["teams"], summary: "List the teams, with their boards" } },
      async () => (await Promise.all(teams.ids().map(entryFor))).flat(),
    );
  };
}
