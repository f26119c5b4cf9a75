// The skills for planning on the board and for leading teammates.

import { expect } from "vitest";
import type { Run, Tasks } from "../../../../evals/task.ts";
import { readyIn, type Story } from "../board.ts";
import { TEAMS, type Team } from "../store.ts";

function teamsOf({ workspace }: Run): Team[] {
  const files = Object.entries(workspace(TEAMS)).filter(([path]) => path.endsWith(".json"));
  return files.map(([, text]) => JSON.parse(text));
}

/** The titles of the tasks that nothing blocks. */
function readyTitles(stories: Story[]): string[] {
  const ready = readyIn(stories);
  return stories.flatMap((story) =>
    story.tasks.filter(({ id }) => ready.includes(`${story.id}/${id}`)).map(({ title }) => title),
  );
}

export default {
  "team-plan": {
    messages: [
      "Put my party on the task board as three tasks: book the hall, choose the music, and send " +
        "the invitations, which must wait for the booking. Ask me nothing, and start none of them.",
    ],
    check(run) {
      const stories = teamsOf(run).flatMap((team) => team.stories);
      const titles = stories.flatMap(({ tasks }) => tasks.map(({ title }) => title));
      expect(titles.join("\n"), "the tasks").toMatch(/invit/i);
      const ready = readyTitles(stories).join("\n");
      expect(ready, "the tasks that are ready").toMatch(/hall/i);
      expect(ready, "the tasks that are ready").toMatch(/music/i);
      expect(ready, "the tasks that are ready").not.toMatch(/invit/i);
    },
  },

  "team-work": {
    files: { "days.txt": "Monday\nTuesday\n" },
    messages: [
      "Have two teammates translate days.txt at the same time: one into French, as fr.txt, and " +
        "one into German, as de.txt. Go ahead without showing me a plan.",
    ],
    check(run) {
      expect(run.files["fr.txt"] ?? "", "fr.txt").toMatch(/lundi\s+mardi/i);
      expect(run.files["de.txt"] ?? "", "de.txt").toMatch(/montag\s+dienstag/i);
      const members = teamsOf(run).flatMap((team) => team.members);
      expect(members.length, "the number of teammates").toBeGreaterThanOrEqual(2);
      const ofTeammates = run.calls.filter(({ byHelper }) => byHelper).map(({ input }) => input);
      expect(ofTeammates.join(), "the teammates' calls").toContain("fr.txt");
      expect(ofTeammates.join(), "the teammates' calls").toContain("de.txt");
    },
  },
} satisfies Tasks;
