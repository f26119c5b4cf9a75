import { describe, expect, test, vi } from "vitest";
import { dispatcher } from "../src/commands.ts";
import { findCommand, namesOf, parseCommand, runCommand } from "../src/core/command.ts";
import { userMessage } from "../src/core/messages.ts";
import { sessionCommands } from "../src/features/session-commands.ts";
import { sessionStore } from "../src/sessions.ts";
import { folder } from "../test/support/files.ts";

const caller = { emit() {}, signal: new AbortController().signal };
const command = (name, execute = async (args) => `${name} got "${args}"`) => ({
  name,
  description: `What ${name} does`,
  execute: vi.fn(execute),
});
const broken = command("broken", () => Promise.reject(new Error("The disk is full.")));

function newStore() {
  const workspace = folder({ "agents/pickle/AGENT.md": "You are Pickle." });
  return sessionStore(workspace, workspace);
}

describe("Is it a command?", () => {
  test("a command has a name, and perhaps arguments", () => {
    expect(parseCommand("/clear")).toEqual({ name: "clear", args: "" });
    expect(parseCommand("/?")).toEqual({ name: "?", args: "" });
    expect(parseCommand("/code-review  ")).toEqual({ name: "code-review", args: "" });
  });

  test("the arguments keep their case, slashes, inner spaces and line breaks", () => {
    expect(parseCommand("/note   See  /etc/hosts ")?.args).toBe("See  /etc/hosts");
    expect(parseCommand("/note\none\ntwo")).toEqual({ name: "note", args: "one\ntwo" });
  });

  test("a path, an indented line or a comment is not a command", () => {
    for (const line of ["Hello", "", "/etc/hosts is wrong", " /clear", "a /b", "/", "/* c */"]) {
      expect(parseCommand(line), JSON.stringify(line)).toBeUndefined();
    }
  });

  test("a command is found by its whole name or an alias, in any case", () => {
    const commands = [command("clear"), { ...command("Quit"), aliases: ["BYE"] }];
    expect(commands.map(namesOf), "namesOf each").toEqual([["clear"], ["quit", "bye"]]);
    const found = (name) => findCommand(commands, name)?.name;
    expect(["CLEAR", "quit", "bye"].map(found)).toEqual(["clear", "Quit", "Quit"]);
    expect(found("cl"), 'the command for "cl"').toBeUndefined();
    expect(found("clearly"), 'the command for "clearly"').toBeUndefined();
  });
});

describe("Always an outcome", () => {
  const session = { id: "old" };

  test("the command gets its arguments, session and caller, and a string becomes the text", async () => {
    const echo = command("echo");
    const outcome = await runCommand(echo, "a b", session, caller);
    expect(echo.execute.mock.calls, "the calls of execute").toEqual([["a b", session, caller]]);
    expect(outcome).toMatchObject({ text: 'echo got "a b"' });
    expect(outcome.failed, "failed").toBeFalsy();
  });

  test("an outcome is passed on whole", async () => {
    const outcome = { text: "Moved.", failed: true, session: { id: "new" } };
    const move = command("move", async () => outcome);
    expect(await runCommand(move, "", session, caller)).toEqual(outcome);
  });

  test("a command that throws gives a failed outcome, with the error's message", async () => {
    await expect(runCommand(broken, "", session, caller)).resolves.toMatchObject({
      failed: true,
      text: expect.stringContaining("The disk is full."),
    });
  });

  test("a command that is `alone` runs only with no arguments", async () => {
    const clear = { ...command("clear"), alone: true };
    const refusal = await runCommand(clear, "the table", session, caller);
    expect(refusal).toMatchObject({ failed: true, text: expect.stringContaining("clear") });
    expect(clear.execute.mock.calls.length, "runs with arguments").toBe(0);
    expect((await runCommand(clear, "", session, caller)).text).toBe('clear got ""');
  });
});

describe("Dispatch", () => {
  const dispatch = (line, session = newStore().open()) =>
    dispatcher([command("one"), command("two"), broken])(line, session, caller);

  test("a line runs the command that it names", async () => {
    expect(await dispatch("/TWO a b")).toMatchObject({ text: 'two got "a b"' });
    expect(await dispatch("/broken")).toMatchObject({ failed: true });
  });

  test("a line for the model gives null", async () => {
    expect(await dispatch("one")).toBeNull();
    expect(await dispatch("/one/two is missing")).toBeNull();
  });

  test("an unknown name fails, and points to /help", async () => {
    const outcome = await dispatch("/claer");
    expect(outcome, "the outcome of /claer").toMatchObject({ failed: true });
    expect(outcome.text).toContain("claer");
    expect(outcome.text).toContain("/help");
  });

  test("commands stay out of the history", async () => {
    const session = newStore().open();
    for (const line of ["/one", "/broken", "/claer", "Hello"]) await dispatch(line, session);
    expect(session.branch(), "the session's entries").toEqual([]);
  });
});

describe("Help from the registry", () => {
  const dispatch = (line) => dispatcher([command("brew"), command("pour")])(line, {}, caller);

  test("/help has a line for each command, itself included", async () => {
    const { text, failed } = await dispatch("/help");
    expect(failed, "whether /help failed").toBeFalsy();
    expect(text).toMatch(/\/brew.*What brew does/);
    expect(text).toMatch(/\/pour.*What pour does/);
    expect(text).not.toMatch(/brew.*pour/);
    expect(text).toContain("/help");
  });

  test("/? and /HELP are the same command", async () => {
    const help = await dispatch("/help");
    expect(await dispatch("/?"), "/?").toEqual(help);
    expect(await dispatch("/HELP"), "/HELP").toEqual(help);
  });
});

describe("/session and /clear", () => {
  async function afterChatting() {
    const sessions = newStore();
    const session = sessions.open("morning");
    for (const text of ["One", "Two", "Three"]) await session.append(userMessage(text));
    const dispatch = dispatcher(sessionCommands(sessions).commands());
    return { sessions, type: (line) => dispatch(line, session, caller) };
  }

  test("/session shows the id, the agent and the number of messages", async () => {
    const { text } = await (await afterChatting()).type("/session");
    for (const fact of ["morning", "pickle", "3"]) expect(text).toContain(fact);
  });

  test("/clear gives an empty session, and the old one can be opened again", async () => {
    const { sessions, type } = await afterChatting();
    const { text, session } = await type("/clear");
    expect(session?.messages, "the new session's messages").toEqual([]);
    expect(text).toContain("morning");
    expect(sessions.open("morning").messages.length, "messages in the old session").toBe(3);
  });

  test("each /clear gives another session", async () => {
    const { type } = await afterChatting();
    const [first, second] = [await type("/clear"), await type("/clear")];
    expect(second.session.id, "the second session's id").not.toBe(first.session.id);
  });

  test("neither takes arguments", async () => {
    const { type } = await afterChatting();
    for (const line of ["/clear the table", "/session two"]) {
      expect(await type(line), line).toMatchObject({ failed: true });
    }
  });
});
