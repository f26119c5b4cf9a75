import type { Exercise } from "../../scripts/exercise/format.ts";

export const exercise: Exercise = {
  tryIt: "server --chat --practice",
  stages: [
    {
      title: "The next due time",
      write: { "src/features/crons/timing.ts": ["nextOf"] },
      want: "Turn a timing into a function that gives the first due time later than a given one, in milliseconds, or undefined if there is none.",
      details: [
        "`every` is due at each whole multiple of its length after `since`, which is ISO text, or after time 0 if there is no `since`. `millisecondsIn(every)` gives that length.",
        'For `schedule` and `at`, `new Cron(text, { timezone, mode: "5-part" })` has `nextRun(date)`, which gives a Date or null. An `at` is ISO text or like "2031-01-31 09:30", and croner wants a "T" in place of that space.',
        "Throw unless there is exactly one of the three, if `at` is not a day and a time, or if two due times are under five minutes apart. `nextRuns(13, new Date(0))` lists enough of a pattern's times to tell.",
      ],
      hints: [
        '"Later than" leaves out the time itself. If `next(due)` gave `due` again, the same time would be due at every tick.',
        "`every` must not count from `after`, or each late run would push all the later ones back. Count the whole steps between the start and `after`, and add one.",
        "Check once, and then return a small function: `(after) => cron.nextRun(new Date(after))?.getTime()`.",
      ],
      mistakes: [
        {
          name: "counts `every` from the last run",
          edits: [["start + (Math.floor((after - start) / step) + 1) * step", "after + step"]],
        },
      ],
    },
    {
      title: "A run joins the inbox",
      write: { "src/features/crons/index.ts": ["runIfDue", "originOf", "firstCursor"] },
      want: "If the first due time after the cron job's cursor has come, add a run to the inbox and move the cursor.",
      details: [
        "Keep each cron job's cursor in `state`, under a key of your choice. `cron.next(time)` is your function from stage 1.",
        "`firstCursor` is 0 for an `at`. For the others it is `since`, or with no `since`, the time when the cron job is first seen.",
        "A run is `{ id, lane, data: { from, message } }`, with the cron job's `prompt` as its message. Its lane and `from.conversation` are `cron:` and the cron job's id. For now, the rest of `originOf` can be `...TERMINAL`.",
      ],
      hints: [
        "Ticks never land exactly on a due time. Ask whether `cron.next(cursor)` is at or before `now`.",
        "Store the first cursor straight away. If you work it out afresh at each tick, it is always `now`, and nothing is ever due.",
        "The inbox ignores an id that it knows, so each run needs its own.",
      ],
      mistakes: [
        {
          name: "never stores the first cursor",
          edits: [
            ["await state.set(key, firstCursor(cron, now));", "{}"],
            ["Number(await state.get(key))", "(await state.get(key)) ?? firstCursor(cron, now)"],
          ],
        },
      ],
    },
    {
      title: "One catch-up run",
      write: { "src/features/crons/index.ts": ["runIfDue"] },
      want: "After downtime, start one run however many were missed, and none for times when the cron job was switched off or had another timing.",
      details: [
        "While a cron job is not `enabled`, or has no prompt, its due times pass with no run, and are not caught up. But an `at` that is not enabled waits until it is.",
        "A cron job whose timing is edited starts again from its first cursor.",
      ],
      hints: [
        "After a week away, where must the cursor go, so that the next tick finds nothing?",
        "Move it to `now`, also when you skip the run. To get a new cursor after an edit, put all of the timing in the key.",
      ],
      mistakes: [
        {
          name: "moves the cursor only to the due time, and so repeats every missed run",
          edits: [["await state.set(key, now);", "await state.set(key, due);"]],
        },
      ],
    },
    {
      title: "Once, through a crash",
      write: { "src/features/crons/index.ts": ["runIfDue"] },
      want: "Wherever the server dies, each due time gets exactly one run, and slow runs do not pile up.",
      details: [
        "`inbox.add(job, 2)` refuses a job if its lane already has two. A run that is refused is skipped.",
      ],
      hints: [
        "There are two writes: the run and the cursor. Think through a crash between them, in each order.",
        "Add the run first, so that it cannot be lost. Make its id from things that are the same on a second try, so that it cannot be added twice.",
      ],
      mistakes: [
        {
          name: "makes the run's id from the time of the tick",
          edits: [["const id = `", "const id = now + `"]],
        },
        {
          name: "moves the cursor before the run is stored",
          edits: [["const from = originOf", "await state.set(key, now);\nconst from = originOf"]],
        },
      ],
    },
    {
      title: "Jobs make no jobs",
      write: {
        "src/features/crons/index.ts": ["originOf"],
        "src/features/crons/tools.ts": ["offeredTo"],
      },
      want: "Send a run in the name of whoever made the cron job, marked as scheduled, and offer it no cron tools.",
      details: [
        "`created_by` is `platform:user`, where the user may hold colons too. Without it, the person is the `TERMINAL`.",
        "Mark the run by giving its origin a `schedule`, as described in core/sender.ts. The result goes to `deliver_to`, or else to `defaultChat`.",
      ],
      hints: [
        "The server looks up a role by `platform` and `user`. If every run came from the terminal, every run would be the owner's.",
        "`schedule` is `{ job: id, to }`, and `offeredTo` only has to look for it on the sender.",
      ],
      mistakes: [
        {
          name: "runs every cron job as the owner",
          edits: [["created_by.split", "identityOf(TERMINAL).split"]],
        },
      ],
    },
    {
      title: "What is sent",
      write: { "src/features/crons/index.ts": ["output"] },
      want: "Return the text to send for an answer: an empty text if a run says that all is well, and the reminder's own words if it failed.",
      details: [
        "An answer that is not to a run passes unchanged. A run is silent if its last paragraph is exactly `ALL_IS_WELL`.",
        "For a run that `failed`, return both its message and the answer's text, and keep its cron job.",
        "After a run that worked, `removeCronJob` if it is an `at` that has no later due time. `output` may run twice for one answer.",
      ],
      hints: [
        "`job.data.from.schedule` tells a run from any other message, and has the cron job's id.",
        "Read the cron job again with `readCronJobs`. By this time it may be gone, or have been given a later time.",
      ],
      mistakes: [
        {
          name: "stays silent if the word is anywhere in the text",
          edits: [['text.split("\\n\\n").at(-1) === ALL_IS_WELL', "text.includes(ALL_IS_WELL)"]],
        },
      ],
    },
  ],
};
