// Workspaces that steps 03, 06 and 08 wrote when each step still carried the product's code.
// Their owners upgrade by opening them with `-w`. Each was made in /srv/brine, in January 2031.
// Needs: approvals, crons, memory, telegram
// Runs with every feature that there is.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { extract } from "tar";
import { describe, expect, test } from "vitest";
import { DAY } from "../src/features/crons/test/jobs.ts";
import { learner } from "../src/features/memory/test/learner.ts";
import { fakeTelegram } from "../src/features/telegram/test/fake-telegram.ts";
import { chat, eventually } from "./support/brine.ts";
import { OWNER, USER } from "./support/chats.ts";
import { call, fakeApi } from "./support/fake-api.ts";
import { folder } from "./support/files.ts";
import { manualClock, server } from "./support/server.ts";

/** Unpacks a copy. Its clock starts an hour or more after the workspace was last used. */
async function copyOf(step) {
  const workspace = folder();
  const file = join(import.meta.dirname, `fixtures/workspace-step-${step}.tar.gz`);
  await extract({ file, cwd: workspace, preserveOwner: false });
  const [api, fake] = [await fakeApi(), await fakeTelegram()];
  const clock = manualClock(Date.parse("2031-01-05T13:30Z"));
  const env = {
    ...api.env,
    TELEGRAM_BOT_TOKEN: fake.settings.bot_token,
    TELEGRAM_API_ROOT: fake.settings.api_root,
  };
  // Telegram never uses an id twice, and the workspace remembers those that it has seen.
  let lastId = 1000;

  async function run(lines, ...args) {
    const result = await chat(lines, { env, now: clock.now, args: [...args, "-w", workspace] });
    expect(result.code, result.stderr).toBe(0);
    return result;
  }

  async function serve() {
    const running = await server({ api, clock, env, args: ["-w", workspace] });
    await eventually(fake.connected).toBe(true);
    return running;
  }

  /** Sends a message on Telegram, and returns the next thing that is said in its chat. */
  async function ask(text, user = OWNER) {
    const before = fake.texts(user).length;
    fake.hear({ text, user, message_id: ++lastId });
    await eventually(() => fake.texts(user).length).toBeGreaterThan(before);
    return fake.texts(user)[before];
  }

  const read = (path) => readFileSync(join(workspace, path), "utf8");
  /** What the model was last sent, without the notes that name each sender. */
  const said = () => api.said().filter((line) => !line.startsWith("user: <sender"));
  return { workspace, api, fake, clock, run, serve, ask, read, said };
}

test.each(["03", "06", "08"])("step %s's workspace opens with no file changed", async (step) => {
  const { workspace, run, read } = await copyOf(step);
  const paths = readdirSync(workspace, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(workspace, join(entry.parentPath, entry.name)))
    .filter((path) => !path.startsWith(".state"));
  const contents = () => Object.fromEntries(paths.map((path) => [path, read(path)]));
  const before = contents();

  const { stderr } = await run(["Hello"]);

  expect(paths).toContain(join("agents/pickle/AGENT.md"));
  expect(contents()).toEqual(before);
  expect(stderr).toBe("");
  expect(JSON.parse((await run([], "doctor", "--json")).stdout).ok).toBe(true);
});

describe("step 03's workspace", () => {
  const SHARED = [
    "user: How much salt for 1 kg of cabbage?",
    "assistant: Use 20 g of salt.",
    "user: Write that down.",
    "assistant: It is in jar.txt.",
  ];

  test("lists its sessions by name, and continues the latest with its calls", async () => {
    const { api, run } = await copyOf("03");
    const listed = JSON.parse((await run([], "sessions", "--json")).stdout);
    await run(["Thanks."], "-c");

    expect(listed.map(({ name }) => name)).toEqual(["kraut", "big-batch"]);
    expect(api.said()).toEqual([
      ...SHARED,
      "user: How long does it take?",
      "assistant: About three weeks.",
      "user: Thanks.",
    ]);
    expect(api.results().map(({ text }) => text)).toEqual([
      expect.stringContaining("Use 2% salt by weight."),
      expect.stringContaining("jar.txt"),
    ]);
  });

  test("continues a fork, with what it shares and what is its own", async () => {
    const { api, run } = await copyOf("03");
    await run(["Thanks."], "--session", "big-batch");

    expect(api.said()).toEqual([
      ...SHARED,
      "user: Double it.",
      "assistant: For 2 kg, use 40 g.",
      "user: Thanks.",
    ]);
    expect(api.results()[2].text).toContain("1 kg cabbage, 20 g salt");
  });

  test("uses the user's own agent, settings, skill and files", async () => {
    const { api, run } = await copyOf("03");
    api.script([call("load_skill", { name: "sauerkraut" }), call("read", { path: "jar.txt" })]);
    await run(["Another jar, please."]);

    expect(api.system()).toMatch(/Give every weight in grams\..*Make sauerkraut\./s);
    expect(api.requests[0].max_tokens).toBe(4096);
    expect(api.results().map(({ text }) => text)).toEqual([
      expect.stringContaining("Use 2% salt by weight."),
      expect.stringContaining("1 kg cabbage, 20 g salt"),
    ]);
  });
});

describe("step 06's workspace", () => {
  test("continues a compacted session from its summary, and still has all of it", async () => {
    const { api, run } = await copyOf("06");
    const { stdout } = await run(["How many jars?", "/tree all"], "-c");

    const sent = api.said().join("\n");
    expect(sent).toMatch(/has filled four jars.*I filled jar 4.*I filled jar 5.*How many jars/s);
    expect(sent).not.toContain("I filled jar 1");
    expect(stdout.match(/(?<=I filled jar )\d/g)).toEqual(["1", "2", "3", "4", "5"]);
  });

  test("answers what waited in the inbox, and sends what waited in the outbox", async () => {
    const { api, fake, serve, said } = await copyOf("06");
    api.otherwise = () => `Answered ${api.said().at(-1)}`;
    await serve();

    await eventually(() => fake.texts(USER)).toEqual(["It needs more salt."]);
    await eventually(() => fake.texts(OWNER).at(-1)).toContain("And which spice goes with it?");
    expect(said().filter((line) => !line.includes("Answered"))).toEqual([
      "user: My favourite herb is dill.",
      "assistant: Dill it is.",
      "user: Which herb do I like?",
      "user: And which spice goes with it?",
    ]);
  });

  test("keeps its admin, their session, and their route for a new session", async () => {
    const { api, fake, serve, ask, said } = await copyOf("06");
    api.otherwise = () => `Answered ${api.said().at(-1)}`;
    await serve();
    await eventually(() => fake.texts(USER)).toHaveLength(1);
    await eventually(() => fake.texts(OWNER).at(-1)).toContain("which spice");

    await ask("How much more?", USER);
    expect(said()).toEqual([
      "user: Can you review a recipe?",
      "assistant: Send it over.",
      "user: Cucumbers and water.",
      "assistant: It needs more salt.",
      "user: How much more?",
    ]);
    expect(api.requests.at(-1).tools.map(({ name }) => name)).toContain("bash");

    await ask("/clear", USER);
    await ask("Hello", USER);
    expect(said()).toEqual(["user: Hello"]);
    expect(api.system()).toContain("You are Otter");
  });
});

describe("step 08's workspace", () => {
  test("recalls notes and learned memories, and has the profile and axioms", async () => {
    const { api, run } = await copyOf("08");
    await run(["Where are the crocks, the vinegar, the tea and the mustard?"]);

    const sent = api.said().join("\n");
    expect(sent).toContain("The crocks stand on the north shelf.");
    expect(sent).toContain("The vinegar comes from the Saturday market.");
    expect(sent).toContain("# learned.md > Learned\n- I take tea.");
    expect(sent).not.toContain("Allergic");
    expect(sent).toMatch(/Europe\/Lisbon.*Ferments vegetables\..*Rule: I take tea\./s);
  });

  test("recalls a plain user's notes for that user", async () => {
    const { serve, ask, said } = await copyOf("08");
    await serve();
    await ask("/clear", USER);
    await ask("Mustard or vinegar?", USER);

    expect(said()[0]).toContain("Allergic to mustard.");
    expect(said()[0]).not.toContain("Saturday");
  });

  test("learns from the turns that had not been reflected on", async () => {
    const { api, run, read } = await copyOf("08");
    api.learner = learner;
    const { stdout } = await run(["/memory", "/dream"]);

    expect(stdout).toMatch(/New turns +5\n.*Memories +1, of which 1 stable/s);
    expect(read("memories/learned.md")).toContain("I keep bees.");
    expect(read("memories/learned.md")).toContain("I take tea.");
  });

  test("lists its job with the last run, and runs it when it is next due", async () => {
    const { api, fake, clock, serve, ask, read } = await copyOf("08");
    await serve();
    expect(await ask("/crons")).toMatch(
      /check-jars.*next: 2031-01-06 12:30.*last: 2031-01-05 12:30 UTC, All jars are bubbling/s,
    );

    api.otherwise = () => (api.said().at(-1).includes("Check the jars.") ? "One is flat." : "ok");
    clock.advance(DAY - 3_600_000);
    await clock.eventually(() => fake.texts(OWNER), 100).toContain("One is flat.");
    const runs = () => read(".state/crons/check-jars.jsonl").match(/(?<="text":")[^"]+/g);
    await eventually(runs).toEqual(["All jars are bubbling.", "One is flat."]);
  });

  test("runs the waiting call once it is approved, and wakes the session that asked", async () => {
    const { workspace, api, fake, clock, serve, ask, read } = await copyOf("08");
    // A call runs only in the folder for which it was asked. An upgrade does not move that; a copy does.
    const store = new DatabaseSync(join(workspace, ".state/server.db"));
    store.prepare("UPDATE jobs SET data = replace(data, '/srv/brine', ?)").run(workspace);
    store.close();
    await serve();
    expect(await ask("/approvals")).toContain("mm4t3c  Allow bash?");

    api.script("The labels are printed.");
    await ask("/approve mm4t3c");
    await clock.eventually(() => fake.texts(OWNER), 500).toContain("The labels are printed.");
    expect(read("files/labels.txt")).toBe("labelled\n");
    expect(api.said().join("\n")).toMatch(/I keep bees.*Print the labels.*has run:\nprinted/s);
  });
});
