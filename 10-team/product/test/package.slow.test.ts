// What `npm pack` makes, unpacked where npm would put it, with only the libraries that a user gets.
// Needs: api, console, telegram, web

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { expectServed } from "../src/features/console/test/served.ts";
import { fakeTelegram } from "../src/features/telegram/test/fake-telegram.ts";
import { site } from "../src/features/web/test/fake-web.ts";
import { COMMAND } from "../src/lib/name.ts";
import { eventually } from "./support/brine.ts";
import { FEATURES } from "./support/definitions.ts";
import { call, fakeApi } from "./support/fake-api.ts";
import { folder, put } from "./support/files.ts";
import { copyFromStep, FOR_USERS, linkLibraries, MANIFEST, STEP } from "./support/installed.ts";
import { serve } from "./support/serve.ts";
import { owned } from "./support/server.ts";

const TOKEN = "a-token-for-this-test-0123456789";
const run = promisify(execFile);
const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "brine package-")));
const desk = join(root, "desk");
const checkout = join(desk, "checkout");
const project = join(root, "project");
const bundled = join(project, "node_modules", MANIFEST.name);
const unbundled = join(project, "node_modules/from-git");

beforeAll(async () => {
  const shipped = MANIFEST.files.filter((name) => name !== "dist" && !name.startsWith("!"));
  const settings = [".gitignore", "package.json", "tsconfig.json", "tsconfig.sdk.json"];
  // An .npmrc that turns scripts off would give a tarball with no bundle.
  const npmrc = fs.existsSync(join(STEP, ".npmrc")) ? [".npmrc"] : [];
  copyFromStep([...shipped, ...settings, ...npmrc], checkout);
  put(checkout, { ".env": "SECRET=1", ".workspace/keys.json": "{}" });
  // npm would read every package that the checkout's own links lead to, so most are one level up.
  linkLibraries([...FOR_USERS, ...Object.keys(MANIFEST.devDependencies)], desk);
  linkLibraries(["typescript"], checkout);
  const npm = ["pack", "--offline", "--silent", "--cache", join(root, "npm")];
  const tarball = (await run("npm", npm, { cwd: checkout })).stdout.trim();

  fs.mkdirSync(bundled, { recursive: true });
  await run("tar", ["-xf", join(checkout, tarball), "--strip-components=1"], { cwd: bundled });
  copyFromStep([...shipped, "package.json"], unbundled);
  linkLibraries(FOR_USERS, project);
}, 120_000);

afterAll(() => fs.rmSync(root, { recursive: true, force: true }));

const command = (copy, args) => [join(copy, MANIFEST.bin[COMMAND]), ...args];
const environment = (home, env) => ({ PATH: process.env.PATH, HOME: home, ...env });
const filesIn = (path) => fs.readdirSync(path, { recursive: true }).sort();

function brine(args, { home, env = {}, copy = bundled }) {
  const options = { cwd: home, env: environment(home, env) };
  const running = run(process.execPath, command(copy, args), options);
  running.child.stdin.end();
  return running;
}

test("the tarball holds every template and source file, and no test and nothing private", () => {
  const isTest = (path) => /^features\/[^/]+\/(test|evals)(\/|$)/.test(path);
  expect(filesIn(join(checkout, "product/src")).some(isTest)).toBe(true);
  for (const name of ["product/default_workspace", "product/src", "src/core"]) {
    const expected = filesIn(join(checkout, name)).filter((path) => !isTest(path));
    expect(filesIn(join(bundled, name))).toEqual(expected);
  }
  const included = MANIFEST.files.filter((path) => !path.startsWith("!"));
  const folders = new Set(included.map((path) => path.split("/")[0]));
  expect(fs.readdirSync(bundled).sort()).toEqual([...folders, "package.json"].sort());
  expect(fs.existsSync(join(checkout, "dist"))).toBe(false);
});

test("a library that a feature lists in not-bundled.json stays outside the bundle", () => {
  const read = (path) => fs.readFileSync(join(bundled, path), "utf8");
  const lists = fs.globSync("product/src/**/not-bundled.json", { cwd: bundled });
  const licenses = read("dist/command/LICENSES.txt");
  const isBundled = (name) => licenses.includes(`\n${name} ${MANIFEST.dependencies[name]} `);
  expect(["zod", ...lists.flatMap((list) => JSON.parse(read(list)))].filter(isBundled)).toEqual([
    "zod",
  ]);
});

test("the bundle leaves out the parts of libraries that Brine never calls", () => {
  const chunks = fs.globSync(join(bundled, "dist/command/*.cjs"));
  const code = chunks.map((file) => fs.readFileSync(file, "utf8")).join("\n");
  // Three of Anthropic's APIs, and a tag of js-yaml's.
  const marks = ["/v1/messages", "/v1/skills", "/v1/organizations/", "tag:yaml.org,2002:js/"];
  expect(marks.filter((mark) => code.includes(mark))).toEqual(["/v1/messages"]);
});

test("the bundle keeps its compiled code at home, and does without a damaged or shared cache", async () => {
  const home = folder();
  const cache = join(home, ".cache/brine");
  const version = async () => {
    const said = await brine(["--version"], { home });
    expect(said).toEqual({ stdout: `${MANIFEST.version}\n`, stderr: "" });
    return filesIn(cache).map((name) => fs.statSync(join(cache, name)).ino);
  };
  const first = await version();
  expect(first).not.toEqual([]);
  expect(await version()).toEqual(first);

  for (const name of filesIn(cache)) fs.truncateSync(join(cache, name), 100);
  await version();
  for (const name of filesIn(cache)) {
    expect(fs.statSync(join(cache, name)).size).toBeGreaterThan(100);
    fs.rmSync(join(cache, name));
  }
  fs.chmodSync(cache, 0o777);
  expect(await version()).toEqual([]);
});

test("the bundle measures wide text, with a library that it loads late", async () => {
  const home = folder({ "terminal.cjs": "process.stdin.isTTY = process.stdout.isTTY = true;" });
  const args = ["--require", join(home, "terminal.cjs"), ...command(bundled, ["--practice"])];
  const running = run(process.execPath, args, { cwd: home, env: environment(home) });
  let output = "";
  running.child.stdout.on("data", (text) => {
    output += text;
  });
  running.child.stdin.write("黄瓜");
  // The cursor is moved past "you> " and two characters of two cells each.
  await eventually(() => output).toContain("\x1b[9C");
  running.child.stdin.end();
  await running;
});

test("the bundle parses a command line for a rule", async () => {
  const home = folder({
    ".brine/config.user.yaml": 'tools: {permissions: {"bash(echo *)": allow}}',
  });
  const args = ["chat", "--practice", "-p", 'call bash {"command":"echo a; echo b"}'];
  expect((await brine(args, { home })).stdout).toContain("a\nb");
});

test.runIf(FEATURES.has("traces"))("the bundle exports a trace", async () => {
  const bodies = [];
  const url = await serve(async (request, response) => {
    bodies.push(await text(request));
    response.end();
  });
  // The chat stays open, so the spans are sent however busy the machine is.
  const env = { OTEL_EXPORTER_OTLP_ENDPOINT: url, OTEL_BSP_SCHEDULE_DELAY: "1" };
  const home = folder();
  const child = spawn(process.execPath, command(bundled, ["--practice"]), {
    cwd: home,
    env: environment(home, env),
  });
  onTestFinished(() => child.kill("SIGKILL"));
  child.stdin.write("Hello\n");
  await eventually(() => bodies.join()).toContain("invoke_agent pickle");
});

test("init sets up ~/.brine, with the default files of the base and of each feature", async () => {
  const [home, api] = [folder(), await fakeApi()];
  await brine(["init", "--yes"], { home, env: api.env });
  const templates = fs.globSync(
    ["product/default_workspace", "product/src/features/*/default_workspace"],
    { cwd: checkout },
  );
  expect(templates.length).toBeGreaterThan(1);
  const defaults = templates.flatMap((template) => filesIn(join(checkout, template)));
  const expected = [".env", ...defaults.map((path) => path.replace(/(?<=^|\/)dot-/, "."))];
  expect(filesIn(join(home, ".brine"))).toEqual(expect.arrayContaining(expected));
});

test.each([
  ["a bundle", bundled],
  ["no bundle", unbundled],
])("with %s, -p answers, and a child process converts a page", async (_name, copy) => {
  const page = await site("<title>Jar</title><p>Use <b>fresh</b> dill.</p>");
  const api = await fakeApi([call("web_fetch", { url: page.url })], "Dill it is.");
  const config = JSON.stringify({ webread: { allow_hosts: [page.host] } });
  const home = folder({ ".brine/config.user.yaml": config });
  const said = await brine(["-p", "--yes", "Read it"], { home, env: api.env, copy });
  expect(said.stdout).toBe("Dill it is.\n");
  expect(said.stderr).not.toMatch(/warning/i);
  expect(api.results()[0].text).toContain("Use **fresh** dill.");
});

test("server answers on HTTP and on Telegram, serves the console, and stops when told to", async () => {
  const [api, telegram] = [await fakeApi("Hello."), await fakeTelegram()];
  const home = folder({
    ".brine/config.user.yaml": JSON.stringify({ channels: { telegram: telegram.settings } }),
    ".brine/owner.md": owned("telegram:11"),
    "spy.cjs": `process.on("message", () => process.send(/amaro/.test(process.moduleLoadList)));`,
  });
  const env = environment(home, { ...api.env, BRINE_API_PORT: "0", BRINE_API_TOKEN: TOKEN });
  const args = ["--require", join(home, "spy.cjs"), ...command(bundled, ["server"])];
  const server = spawn(process.execPath, args, { env, stdio: ["pipe", "pipe", "pipe", "ipc"] });
  onTestFinished(() => server.kill("SIGKILL"));
  let output = "";
  for (const stream of [server.stdout, server.stderr]) {
    stream.on("data", (text) => {
      output += text;
    });
  }
  await eventually(() => output).toContain("listening on http");
  const [, url] = /listening on (http:\/\/[\d.:]+)/.exec(output);

  telegram.hear({ text: "Hi" });
  await eventually(() => telegram.texts()).toEqual(["Hello."]);
  for (const path of ["/health", "/openapi.json", "/agents"]) {
    const response = await fetch(url + path, { headers: { authorization: `Bearer ${TOKEN}` } });
    expect(response.status, path).toBe(200);
  }
  // Node's type stripper takes memory for good, so only the console's first visitor loads it.
  async function hasStripper() {
    server.send("Is it loaded?");
    return (await once(server, "message"))[0];
  }
  expect(await hasStripper()).toBe(false);
  await expectServed(`${url}/`);
  expect(await hasStripper()).toBe(true);
  expect(output).not.toMatch(/warning/i);
  server.disconnect();
  server.kill("SIGTERM");
  expect(await once(server, "exit")).toEqual([0, null]);
});

test("another project imports the SDK, with types", async () => {
  const compilerOptions = { module: "nodenext", strict: true, skipLibCheck: true, types: ["node"] };
  put(project, {
    "package.json": '{ "type": "module" }',
    "tsconfig.json": JSON.stringify({ compilerOptions, files: ["use.ts"] }),
    "use.ts": `
      import { createAgentSession } from "${MANIFEST.name}";
      const { session } = await createAgentSession({});
      await session.prompt("Hello from outside");
      await session.dispose();
      // @ts-expect-error: this would pass if the types had decayed to \`any\`.
      export const wrong = () => session.prompt(1);
      session.subscribe((event) => event.type === "auto_retry_start" && event.delayMs.toFixed());
      // @ts-expect-error: as above, for an event that the product adds to the kernel's.
      session.subscribe((event) => event.type === "auto_retry_start" && event.delayMs.trim());`,
  });
  linkLibraries(["@types/node"], project);
  const tsc = join(STEP, "node_modules/typescript/bin/tsc");
  await run(process.execPath, [tsc, "--singleThreaded"], { cwd: project });

  const api = await fakeApi();
  await run(process.execPath, ["use.js"], { cwd: project, env: environment(folder(), api.env) });
  expect(api.said()).toEqual(["user: Hello from outside"]);
});
