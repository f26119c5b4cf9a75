// A server on the test channel, on a clock that the test moves.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { eventually } from "./brine.ts";
import { chats, OWNER } from "./chats.ts";
import { call } from "./fake-api.ts";
import { manualClock } from "./server.ts";

export const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];

/** The owner has written once, so their chat is the default. It is noon, UTC, on a Thursday. */
export async function timedChats(options = {}) {
  const run = await chats({ clock: manualClock(Date.parse("2031-01-02T12:00Z")), ...options });
  await run.ask("/help");
  return equip(run);
}

function equip(run) {
  const { restart } = run;

  function runsOf(id) {
    const file = join(run.workspace, ".state/crons", `${encodeURIComponent(id)}.jsonl`);
    const lines = existsSync(file) ? readFileSync(file, "utf8").split("\n") : [];
    return lines.filter(Boolean).map((line) => JSON.parse(line));
  }

  /** A round trip in a chat of its own, by which time what was posted before has been sent. */
  const settled = () => run.ask("/session", { user: OWNER, group: "-999" });

  /** Moves on in one jump, and then gives the server a few ticks. */
  async function pass(milliseconds) {
    run.clock.advance(milliseconds);
    for (let tick = 0; tick < 3; tick++) {
      await settled();
      run.clock.advance(2000);
    }
  }

  return Object.assign(run, {
    runsOf,
    pass,
    /** Has the model make a call for someone, and returns the call's result. */
    async use(tool, input, from) {
      run.api.script([call(tool, input)], "Done.");
      await run.ask(`Use ${tool}`, from);
      return run.api.results().at(-1).text;
    },
    /** Moves on, and waits for the job's next run to end. */
    async fire(id, milliseconds) {
      const before = runsOf(id).at(-1)?.id;
      run.clock.advance(milliseconds);
      await run.clock.eventually(() => runsOf(id).at(-1)?.id !== before, 100).toBe(true);
      await settled();
      return runsOf(id).at(-1);
    },
    last: (chat = OWNER) => eventually(() => run.fake.texts(chat).at(-1)),
    restart: async (more) => equip(await restart(more)),
  });
}
