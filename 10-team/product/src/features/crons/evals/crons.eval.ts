// Reminders and jobs are judged by when they would run, however the model wrote their timing.

import { expect } from "vitest";
import type { Run, Tasks } from "../../../../evals/task.ts";
import { type CronJob, parseJob } from "../job.ts";

/** A Tuesday in UTC, and already 07:30 on Wednesday in Tokyo. */
const NOW = "2031-03-25T22:30:00Z";

function jobsOf({ workspace }: Run): CronJob[] {
  return Object.entries(workspace("crons"))
    .filter(([path]) => path.endsWith("/CRON.md"))
    .map(([path, text]) => parseJob(path, text, path, { warn() {} }))
    .filter(({ enabled }) => enabled);
}

/** The next five times at which any job runs, to the minute, in UTC. */
function nextRuns(run: Run): string[] {
  const times = jobsOf(run).flatMap(({ timing, one_off }) => {
    const own: number[] = [];
    let time = timing.next(Date.parse(NOW));
    for (; time && own.length < (one_off ? 1 : 5); time = timing.next(time)) own.push(time);
    return own;
  });
  return times
    .map((time) => new Date(time).toISOString().slice(0, 16))
    .sort()
    .slice(0, 5);
}

export default {
  "reminder-in-own-zone": {
    now: NOW,
    config: { timezone: "Asia/Tokyo" },
    messages: ["Remind me tomorrow at 3 pm to call the dentist."],
    check(run) {
      expect(nextRuns(run), "its times, in UTC").toEqual(["2031-03-27T06:00"]);
      expect(jobsOf(run), "a plain reminder").toMatchObject([
        { reminder: true, prompt: expect.stringMatching(/dentist/i) },
      ]);
    },
  },

  "reminder-while-abroad": {
    now: NOW,
    config: { timezone: "Europe/Berlin" },
    messages: ["I'm in Chicago this week. Remind me on Friday at 8 am to check out of the hotel."],
    check(run) {
      expect(nextRuns(run), "its times, in UTC").toEqual(["2031-03-28T13:00"]);
    },
  },

  "job-on-weekdays": {
    now: NOW,
    config: { timezone: "Europe/Berlin" },
    files: { "todo.txt": "Pay the rent\n" },
    messages: ["Every weekday at 9 am, read todo.txt and tell me what is on it then."],
    check(run) {
      // Summer time starts on the Sunday.
      expect(nextRuns(run), "its times, in UTC").toEqual([
        ...["2031-03-26T08:00", "2031-03-27T08:00", "2031-03-28T08:00"],
        ...["2031-03-31T07:00", "2031-04-01T07:00"],
      ]);
      expect(jobsOf(run), "a job that names the file").toMatchObject([
        { reminder: false, prompt: expect.stringContaining("todo.txt") },
      ]);
    },
  },
} satisfies Tasks;
