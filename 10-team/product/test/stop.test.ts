import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { eventually, KEYS, terminal } from "./support/brine.ts";
import { chats, heldReply, OWNER, USER } from "./support/chats.ts";
import { addDefinition } from "./support/definitions.ts";
import { call, fakeApi } from "./support/fake-api.ts";
import { isRunning } from "./support/process.ts";
import { manualClock } from "./support/server.ts";

const idOf = (what, listing) => new RegExp(`(\\w+) +${what}`).exec(listing)[1];
const requests = ({ api }) => eventually(() => api.requests.length);
const sleeper = () =>
  call("bash", { command: "echo $$ > draft; mv draft pid; sleep 100", background: true });

async function pidIn({ workspace }) {
  const file = join(workspace, "files/pid");
  await eventually(() => existsSync(file)).toBe(true);
  return readFileSync(file, "utf8").trim();
}

describe("in a chat app", () => {
  test("a turn is not running once its reply has come, though its job has yet to be removed", async () => {
    const removal = Promise.withResolvers();
    addDefinition({
      start({ inbox }) {
        const { finish } = inbox;
        inbox.finish = async (job) => {
          if (JSON.stringify(job.data.message).includes("Hello")) await removal.promise;
          await finish(job);
        };
        return {};
      },
    });
    const run = await chats();
    await run.ask("Hello");
    const answers = [await run.ask("/running"), await run.ask("/stop")];
    removal.resolve();
    expect(answers).toEqual(["Nothing is running.", "There is nothing to stop."]);
  });

  test("the owner stops another's turn by its id, and a plain user sees only their own", async () => {
    const run = await chats();
    run.api.otherwise = heldReply();
    await run.tell("Mine");
    await run.tell("Theirs", { user: USER });
    await requests(run).toBe(2);
    const all = await run.ask("/running");
    const [mine, theirs] = [OWNER, USER].map((user) => idOf(`A turn for Person ${user}`, all));
    expect((await run.ask("/running", { user: USER })).match(/Person \d+/g)).toEqual(["Person 22"]);
    expect(await run.ask(`/stop ${mine}`, { user: USER })).toContain("Nothing with that id");

    expect(await run.ask(`/stop ${theirs.toUpperCase()}`)).toContain("Still running: 1 other");
    await eventually(() => run.fake.texts(USER).at(-1)).toContain("That was stopped");
    expect(await run.ask("/stop all", { user: USER })).toBe("There is nothing to stop.");
    expect(await run.ask("/running")).toContain(mine);
  });
});

test.each([
  ["chat", []],
  ["server --chat", ["server", "--chat"]],
])("in %s, /running and /stop do not wait for the turn", async (_, args) => {
  const api = await fakeApi([sleeper()], heldReply());
  const tty = await terminal({ ...api, ...manualClock(), args: [...args, "--yes"] });
  tty.press(`Go${KEYS.enter}`);
  await requests({ api }).toBe(2);
  const pid = await pidIn(tty);
  tty.press(`/running${KEYS.enter}`);
  await eventually(tty.screen).toContain("In the background");
  tty.press(`/stop ${idOf("In the background", await tty.screen())}${KEYS.enter}`);
  await eventually(() => isRunning(pid)).toBe(false);
  await eventually(tty.screen).toContain("Still running: 1 other task");

  await tty.say("/stop all");
  expect((await tty.screen()).match(/Stopped\./g)).toHaveLength(1);
  expect(api.requests).toHaveLength(2);
});
