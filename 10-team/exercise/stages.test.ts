import { setImmediate } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { envelope } from "../src/core/envelope.ts";
import { textOf, userMessage } from "../src/core/messages.ts";
import { TERMINAL } from "../src/core/sender.ts";
import { allowance } from "../src/features/team/allowance.ts";
import { board } from "../src/features/team/board.ts";
import { delegated } from "../src/features/team/helpers.ts";
import { subagents } from "../src/features/team/subagents.ts";
import { teammates } from "../src/features/team/teammates.ts";
import { answer } from "../src/server/answer.ts";
import { sqliteStore } from "../src/server/store.ts";
import { MOST_OUTPUT } from "../src/toolbox.ts";
import { folder } from "../test/support/files.ts";

const lead = { ...TERMINAL, platform: "telegram", user: "7", role: "admin", conversation: "top" };
const otherLead = { ...lead, conversation: "elsewhere" };
const atDepth = (depth) => ({ ...lead, delegate: { depth, conversation: "top" } });
const teammate = (name) => ({
  ...lead,
  conversation: `team:top:${name}`,
  delegate: { depth: 1, conversation: "top", member: { name } },
});
const [ann, bob] = [teammate("ann"), teammate("bob")];
const mail = (text) => ({ role: "user", content: [], notes: [text], settled: true });
const reply = (text, stopReason = "end_turn") => ({
  role: "assistant",
  content: text ? [{ type: "text", text }] : [],
  stopReason,
});

function use({ tools }, name, input, sender) {
  const tool = tools.find((each) => each.name === name);
  return tool.run(tool.input.parse(input), { sender });
}

/** The tool, with a subagent whose turn is these messages. `turns` has what each was started with. */
function dispatchTool(...messages) {
  const workspace = folder({ "agents/cookie/AGENT.md": "" });
  const sessions = { open: (id, agent) => ({ id, agent, messages: [] }) };
  const turns = [];
  async function send(session, message, caller) {
    turns.push({ session, message, caller });
    session.messages.push(message, ...messages);
    return messages.at(-1);
  }
  const [tool] = subagents({ workspace, sessions, send }).tools;
  const input = { agent_id: "cookie", task: "Count them." };
  const run = (context) => tool.run(input, { sender: lead, session: { id: "lead" }, ...context });
  return { tool, run, turns };
}

async function withTasks() {
  const { get, set } = sqliteStore();
  // A write takes a moment, as it would on another machine.
  const feature = board({ get, set: (key, value) => setImmediate().then(() => set(key, value)) });
  const tasks = [
    { id: "a", title: "A" },
    { id: "b", title: "B" },
    { id: "c", title: "C", blocked_by: ["a", "b"] },
  ];
  const create = (tasks) => use(feature, "task_create", { story: "site", tasks }, lead);
  await create(tasks);
  const act = (name) => (task_id, sender) => use(feature, name, { story: "site", task_id }, sender);
  async function statuses(sender = lead) {
    const text = await use(feature, "task_board_detail", { story: "site" }, sender);
    return text.match(/(?<=\[).*(?=\])/g) ?? [];
  }
  return { create, claim: act("claim_task"), submit: act("task_submit"), statuses };
}

describe("A subagent", () => {
  test("delegated goes one level deeper, stays on the team, and names no member", () => {
    expect(delegated(lead), "from the lead").toEqual({ depth: 1, conversation: "top" });
    expect(delegated(ann), "from a teammate").toEqual({ depth: 2, conversation: "top" });
  });

  test("the task is the one message of a new session, for the agent that was named", async () => {
    const { run, turns } = dispatchTool(reply("Seven."));
    expect(await run()).toContain("Seven.");
    expect(turns[0].session.id, "the id of the session to open").toBeUndefined();
    expect(turns[0].session.agent, "the agent").toBe("cookie");
    expect(textOf(turns[0].message), "the message").toBe("Count them.");
  });

  test("it acts as the same person, who can be asked and can stop it", async () => {
    const { run, turns } = dispatchTool(reply("Seven."));
    const [signal, ui] = [new AbortController().signal, { select() {} }];
    await run({ signal, ui });
    const [{ caller, message }] = turns;
    expect(caller).toMatchObject({ sender: atDepth(1), ui, emit: expect.any(Function) });
    expect(caller.signal === signal, "whether the signal is passed on").toBe(true);
    expect(message.sender, "the message's sender").toEqual(atDepth(1));
    expect(lead.delegate, "the caller's own delegate").toBeUndefined();
  });

  test("the report has all that it said, and nothing that it read", async () => {
    const result = { type: "tool_result", content: [{ type: "text", text: "A long file" }] };
    const read = { role: "user", content: [result] };
    const report = await dispatchTool(reply("Seven.", "tool_use"), read, reply("Done.")).run();
    expect(report).toMatch(/Seven\.\s+Done\./);
    expect(report).not.toMatch(/A long file|Count them/);
  });

  test("the report is never empty, and never too long", async () => {
    expect(await dispatchTool(reply("")).run(), "the report of no words").toMatch(/\S/);
    const report = await dispatchTool(reply("a".repeat(2 * MOST_OUTPUT))).run();
    expect(report.length, "its length").toBeLessThan(MOST_OUTPUT + 200);
  });

  test("a turn that did not finish is an error that says why", async () => {
    const failed = { ...reply("", "error"), errorMessage: "Overloaded" };
    await expect(dispatchTool(failed).run()).rejects.toThrow("Overloaded");
    await expect(dispatchTool(reply("Sev", "max_tokens")).run()).rejects.toThrow("max_tokens");
  });
});

describe("Delegation ends", () => {
  /** An allowance of three. `callsOf` tries a call for each sender at once, and counts those made. */
  function withAllowance() {
    const feature = allowance(3);
    async function callsOf(...senders) {
      const model = vi.fn(() => setImmediate(reply("Thanks!")));
      await Promise.allSettled(
        senders.map(async (sender) => feature.wrapModel(model, { sender })()),
      );
      return model.mock.calls.length;
    }
    return { feature, callsOf };
  }

  test("the tool is offered down to a depth of 2, and not at 3", () => {
    const { tool } = dispatchTool();
    const offered = [lead, ...[1, 2, 3].map(atDepth)].map((sender) => tool.offeredTo({}, sender));
    expect(offered, "at depths 0 to 3").toEqual([true, true, true, false]);
  });

  test("calls are passed on up to the limit, and the next one throws", async () => {
    const model = allowance(2).wrapModel(async (...given) => given, { sender: lead });
    expect(await model("request", "stream")).toEqual(["request", "stream"]);
    await model();
    await expect(model()).rejects.toThrow();
  });

  test("a team shares one allowance, and another team has its own", async () => {
    const { callsOf } = withAllowance();
    expect(await callsOf(lead, ann, bob, atDepth(2), ann), "calls made, of five at once").toBe(3);
    expect(await callsOf(otherLead), "calls made for another team").toBe(1);
  });

  test("a person's message renews it, and mail or a helper's task does not", async () => {
    const { feature, callsOf } = withAllowance();
    await callsOf(lead, lead, lead);
    for (const [what, message, sender, calls] of [
      ["mail to the lead", mail("Thanks!"), lead, 0],
      ["a helper's task", userMessage("Go."), ann, 0],
      ["another person's message", userMessage("Go."), otherLead, 0],
      ["the person's message", userMessage("Go on."), lead, 3],
    ]) {
      expect(await feature.input(message, {}, sender), "what input returns").toEqual(message);
      expect(await callsOf(ann, ann, ann, ann), `calls made after ${what}`).toBe(calls);
    }
  });
});

describe("The board", () => {
  test("a new task is ready, or waits for its blockers", async () => {
    const { statuses } = await withTasks();
    expect(await statuses()).toEqual(["ready", "ready", "waiting for a, b"]);
    expect(await statuses(otherLead), "another team's board").toEqual([]);
  });

  test("a claim is stored, and returns the board", async () => {
    const { claim, statuses } = await withTasks();
    expect(await claim("a", ann)).toContain("a: A [claimed by ann]");
    await claim("b", lead);
    expect(await statuses()).toEqual(["claimed by ann", "claimed by lead", "waiting for a, b"]);
  });

  test("a task that is claimed, completed or waiting cannot be claimed", async () => {
    const { claim, submit } = await withTasks();
    await claim("a", ann);
    await expect(claim("a", bob)).rejects.toThrow("claimed by ann");
    await submit("a", ann);
    await expect(claim("a", bob)).rejects.toThrow("completed");
    await expect(claim("c", bob)).rejects.toThrow("waiting for b");
  });

  test("a task is ready once all its blockers are completed", async () => {
    const { claim, submit, statuses } = await withTasks();
    for (const id of ["a", "b"]) await claim(id, ann).then(() => submit(id, ann));
    expect(await statuses()).toEqual(["completed", "completed", "ready"]);
  });

  test("a change that is refused halfway stores nothing", async () => {
    const { create, statuses } = await withTasks();
    const tasks = ["d", "a"].map((id) => ({ id, title: "New" }));
    await expect(create(tasks)).rejects.toThrow("exists");
    expect((await statuses()).length, "tasks on the board").toBe(3);
  });
});

describe("A claim has one winner", () => {
  const outcomes = async (claims) =>
    (await Promise.allSettled(claims)).map(({ reason }) => (reason ? "refused" : "won"));

  test("of three claims at once on one task, the first wins", async () => {
    const { claim, statuses } = await withTasks();
    const claims = [ann, bob, lead].map((sender) => claim("a", sender));
    expect(await outcomes(claims)).toEqual(["won", "refused", "refused"]);
    expect((await statuses())[0]).toBe("claimed by ann");
  });

  test("claims at once on two tasks are both kept, even behind one that is refused", async () => {
    const { claim, statuses } = await withTasks();
    const claims = [claim("c", lead), claim("a", ann), claim("b", bob)];
    expect(await outcomes(claims)).toEqual(["refused", "won", "won"]);
    expect(await statuses()).toEqual(["claimed by ann", "claimed by bob", "waiting for a, b"]);
  });
});

describe("Mail", () => {
  /** The lead has started Ann and Bob. `jobs` has what the inbox has stored, from their first on. */
  async function withTeam() {
    const store = sqliteStore();
    const queue = store.queue("inbox");
    const jobs = [];
    const add = async (job) => (await queue.add(job)) === "stored" && jobs.push(job);
    const feature = teammates({ add }, store);
    async function spawn(name, sender = lead) {
      await use(feature, "team_spawn", { name, prompt: "Go." }, sender);
      return jobs.at(-1).data.from;
    }
    async function send(sender, to, content = "Hello") {
      await use(feature, "team_send", { to, content }, sender);
      return jobs.at(-1);
    }
    return { feature, jobs, spawn, send, ann: await spawn("ann"), bob: await spawn("bob") };
  }

  test("a teammate is the same person, in a conversation of its own", async () => {
    const team = await withTeam();
    expect(team.ann).toMatchObject({ platform: "telegram", user: "7", delegate: ann.delegate });
    const everyone = [lead, team.ann, team.bob, await team.spawn("ann", otherLead)];
    const conversations = new Set(everyone.map(({ conversation }) => conversation));
    expect(conversations.size, "conversations for a lead, Ann, Bob and another team's Ann").toBe(4);
  });

  test("mail is a settled note that names its writer", async () => {
    const { send, ann } = await withTeam();
    const { data } = await send(ann, "bob", "Yours.");
    expect(data.message).toEqual(mail(envelope("mail", "Yours.", { from: "ann" })));
  });

  test("mail has its recipient's lane and address, whoever writes it", async () => {
    const { send, jobs, ann, bob } = await withTeam();
    for (const [writer, name, address] of [
      [lead, "bob", bob],
      [ann, "bob", bob],
      [ann, "lead", lead],
    ]) {
      const { lane, data } = await send(writer, name);
      const { conversation, delegate } = data.from;
      expect({ lane, conversation, delegate }, `mail to ${name}`).toEqual({
        lane: address.conversation,
        conversation: address.conversation,
        delegate: address.delegate,
      });
    }
    expect(jobs.slice(2).length, "mails stored").toBe(3);
  });

  test("each of a teammate's answers is mailed to the lead once, and sent to no chat", async () => {
    const { feature, jobs, send } = await withTeam();
    const [first, second] = [jobs[0], await send(lead, "ann")];
    for (const job of [first, first, second]) {
      expect(await feature.output({ job, text: "Done!" }), "the text to send").toBe("");
    }
    const message = mail(envelope("mail", "Done!", { from: "ann" }));
    const job = { lane: "top", data: { message } };
    expect(jobs.slice(3), "the mail for two answers, one tried twice").toMatchObject([job, job]);
  });

  test("the lead's answer goes to the person, and is not mailed", async () => {
    const { feature, jobs } = await withTeam();
    const job = { id: "1", data: { from: lead } };
    expect(await feature.output({ job, text: "All done." })).toBe("All done.");
    expect(jobs.slice(2), "the mail").toEqual([]);
  });
});

describe("Mail between rounds", () => {
  /** Answers a job, behind which these messages wait. `turn` plays its rounds. */
  async function whileBusy(waiting, turn) {
    const store = sqliteStore();
    const inbox = store.queue("inbox");
    const add = (id, lane, message) => inbox.add({ id, lane, data: { from: lead, message } });
    await add("busy", "top", userMessage("Go."));
    const job = await inbox.take(new AbortController().signal);
    await add("other", "elsewhere", mail("For another lane"));
    for (const [id, message] of waiting.entries()) await add(String(id), "top", message);

    const messages = [];
    const session = {
      id: "1",
      messages,
      append: async (it) => messages.push(await setImmediate(it)),
    };
    async function send(_session, _message, { betweenRounds }) {
      await turn({ betweenRounds, inbox, session });
      return reply("Done.");
    }
    const app = {
      store,
      inbox,
      send,
      sessions: { open: () => session },
      dispatch: async () => null,
    };
    await answer(app, job, "owner", () => {});
    const label = (message) => message.notes?.[0] ?? textOf(message);
    const left = (await inbox.waiting("top", 20)).map(({ data }) => label(data.message));
    return { seen: messages.map(label), left };
  }

  test("waiting mail joins the session in order, and leaves the inbox", async () => {
    const outcome = await whileBusy([mail("One"), mail("Two")], (turn) => turn.betweenRounds());
    expect(outcome).toEqual({ seen: ["One", "Two"], left: [] });
  });

  test("a person's message stays in the inbox, and so does the mail behind it", async () => {
    const waiting = [mail("One"), userMessage("Stop."), mail("Two")];
    const outcome = await whileBusy(waiting, (turn) => turn.betweenRounds());
    expect(outcome).toEqual({ seen: ["One"], left: ["Stop.", "Two"] });
  });

  test.each([
    ["records the mail", "session", "append"],
    ["finishes the job", "inbox", "finish"],
  ])("if the server dies as it %s, the mail is seen once", async (_, part, method) => {
    const outcome = await whileBusy([mail("One")], async (turn) => {
      vi.spyOn(turn[part], method).mockRejectedValueOnce(new Error("Killed."));
      await turn.betweenRounds().catch(() => {});
      await turn.betweenRounds();
    });
    expect(outcome).toEqual({ seen: ["One"], left: [] });
  });
});
