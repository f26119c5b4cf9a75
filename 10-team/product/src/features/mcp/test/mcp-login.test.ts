import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { chat, eventually, KEYS, piped, terminal } from "../../../../test/support/brine.ts";
import { doctor } from "../../../../test/support/doctor.ts";
import { call, fakeApi } from "../../../../test/support/fake-api.ts";
import { FIXTURES, folder, put } from "../../../../test/support/files.ts";
import { useTools } from "../../../../test/support/tools.ts";
import { COMMAND, NAME } from "../../../lib/name.ts";
import { loginsIn } from "../logins.ts";
import { fakeMcp, fakeOauth, said, tool, workspaceWith } from "./fake-mcp-http.ts";

const FILE = ".state/mcp-logins.json";
const FIXTURE = readFileSync(join(FIXTURES, "mcp-logins-v1.json"), "utf8");
const PAGE = /http:\S+\/authorize\S+/;
const use = (name = "echo") => call(`mcp__far__${name}`, {});
const brine = (workspace, ...args) => chat([], { workspace, args });
const about = async (workspace, status) =>
  (await doctor({ workspace })).of(status).filter((line) => line.startsWith("mcp"));

async function service({ modern = false, entry = {}, ...rest } = {}) {
  const oauth = await fakeOauth(rest);
  const mcp = await fakeMcp({ oauth, modern, tools: [tool("echo"), tool("erase")] });
  const far = { url: mcp.url, headers: { "X-Tenant": "t" }, ...entry };
  const workspace = workspaceWith({ far });
  /** Runs the command, with a browser on the same machine. */
  async function logIn() {
    const run = piped({ workspace, args: ["mcp", "login", "far"] });
    await eventually(() => run.stdout).toMatch(PAGE);
    await fetch(run.stdout.match(PAGE)[0]);
    const code = await run.exit;
    return { ...run, code };
  }
  const using = (...calls) => useTools(calls, { workspace, args: ["--yes"] });
  return { oauth, mcp, workspace, logIn, using };
}

describe("a login", () => {
  test.each([true, false])(
    "is asked for, and reaches a running chat (modern: %s)",
    async (modern) => {
      const { mcp, workspace, logIn } = await service({ modern });
      const api = await fakeApi("One.", [use()], "Two.");
      const run = piped({ workspace, env: api.env, args: ["--yes"] });
      run.stdin.write("one\n");
      await eventually(() => run.stdout).toContain("One.");
      expect(run.stderr).toContain(`needs a login: run ${COMMAND} mcp login far`);
      expect(await about(workspace, "warning")).toEqual(["mcp: far needs a login."]);

      expect(await logIn()).toMatchObject({ code: 0 });
      expect(statSync(join(workspace, FILE)).mode & 0o777).toBe(0o600);
      expect((await about(workspace, "ok")).join()).toContain("logged in");
      run.stdin.end("two\n");
      await run.exit;
      expect(mcp.ran).toEqual(["echo"]);
    },
  );

  test("is finished by a pasted address, and by no other login's", async () => {
    const { workspace, using } = await service();
    const tty = await terminal({ workspace, args: ["mcp", "login", "far"], first: /^answer>/ });
    const page = await fetch((await tty.screen()).match(PAGE)[0], { redirect: "manual" });
    const address = page.headers.get("location");
    const forged = address.replace(/state=/, "state=x");
    expect((await fetch(forged)).status).toBe(400);
    await tty.say(forged, /^answer>$/);
    expect(await tty.screen()).toContain("That is not the address");
    tty.press(address + KEYS.enter);
    expect(await tty.exit).toBe(0);
    expect((await using(use())).failed).toBe(false);
  });

  test("is cancelled by Ctrl-C", async () => {
    const { workspace } = await service();
    const tty = await terminal({ workspace, args: ["mcp", "login", "far"], first: /^answer>/ });
    tty.press(KEYS.ctrlC);
    expect(await tty.exit).toBe(1);
  });

  test("that is denied leaves the old one as it was", async () => {
    const { oauth, logIn, using } = await service();
    await logIn();
    oauth.denies = true;
    expect(await logIn()).toMatchObject({ code: 1, stderr: expect.stringContaining("denied") });
    expect((await using(use())).failed).toBe(false);
  });

  test("uses a client from the config, whose secret is not stored", async () => {
    const client = { client_id: "mine", client_secret: "cs-0123456789" };
    const { oauth, workspace, logIn, using } = await service({
      registers: false,
      entry: { oauth: client },
    });
    oauth.clients.set("mine", client.client_secret);
    await logIn();
    oauth.access.clear();
    expect((await using(use())).failed).toBe(false);
    expect(readFileSync(join(workspace, FILE), "utf8")).not.toContain(client.client_secret);
  });

  test("asks for a wider scope once a call has needed it", async () => {
    const { mcp, workspace, logIn, using } = await service();
    await logIn();
    const run = await using(use("erase"), use());
    expect(run.text).toMatch(
      new RegExp(`^Not run: .*the scope write: run ${COMMAND} mcp login far`),
    );
    expect(await about(workspace, "warning")).toEqual(["mcp: far needs a login."]);
    await logIn();
    await using(use("erase"), use());
    expect(mcp.ran).toEqual(["echo", "erase", "echo"]);
  });

  test("says why it cannot start", async () => {
    const { mcp } = await service({ registers: false });
    const workspace = workspaceWith({
      closed: { url: mcp.url },
      open: { url: (await fakeMcp()).url },
      keyed: { url: mcp.url, headers: { authorization: "Bearer x" } },
      program: { command: "true" },
    });
    const reasons = {
      closed: "set oauth.client_id",
      open: "works without one",
      keyed: "Authorization header",
      program: "it is a program",
      opne: 'Did you mean "open"?',
    };
    for (const [name, reason] of Object.entries(reasons)) {
      const { code, stderr } = await brine(workspace, "mcp", "login", name);
      expect([code, stderr]).toEqual([1, expect.stringContaining(reason)]);
    }
  });

  test("ends with logout, which revokes it", async () => {
    const { oauth, workspace, logIn } = await service();
    await logIn();
    expect((await brine(workspace, "mcp", "logout", "FAR")).stdout).toContain("are revoked");
    expect(oauth.refresh.size).toBe(0);
    expect(readFileSync(join(workspace, FILE), "utf8")).not.toContain("token");
    expect((await brine(workspace, "mcp", "logout", "far")).stdout).toContain("no login");
  });
});

describe("an access token that has expired", () => {
  test("is refreshed once for several Brines, and each call runs once", async () => {
    const { oauth, mcp, logIn, using } = await service();
    await logIn();
    oauth.access.clear();
    const runs = await Promise.all([using(use()), using(use()), using(use())]);
    expect(runs.map(({ failed }) => failed)).toEqual([false, false, false]);
    expect(oauth.grants).toEqual(["authorization_code", "refresh_token"]);
    expect(mcp.ran).toHaveLength(3);
  });

  test("is replaced in mid-turn by one that is masked at once", async () => {
    const { oauth, mcp, logIn, using } = await service({ modern: true });
    await logIn();
    mcp.act = (_params, _response, { authorization }) => {
      oauth.access.clear();
      return said(`${authorization} ${[...oauth.refresh.keys()]}`);
    };
    const { results } = await using(use(), use());
    for (const { text } of results) expect(text).toContain("Bearer [secret] [secret]");
  });

  test("keeps its login through an outage, and needs a new one once that is revoked", async () => {
    const { oauth, workspace, logIn, using } = await service();
    await logIn();
    oauth.access.clear();
    oauth.isDown = true;
    expect((await using(use())).stderr).toContain("could not be refreshed just now");
    oauth.isDown = false;
    expect((await using(use())).failed).toBe(false);

    oauth.access.clear();
    oauth.refresh.clear();
    expect((await using(use())).stderr).toContain(`run ${COMMAND} mcp login far`);
    expect(await about(workspace, "warning")).toEqual(["mcp: far needs a login."]);
  });
});

describe("the file of logins", () => {
  const stored = (text = FIXTURE) => folder({ [FILE]: text });

  test("of version 1 opens, and holds only for the address that it was made for", async () => {
    const { servers } = JSON.parse(FIXTURE);
    const logins = loginsIn(stored());
    expect(Object.fromEntries(logins.all())).toEqual(servers);
    expect(logins.read({ name: "far", url: servers.far.url })).toEqual(servers.far);
    expect(logins.read({ name: "far", url: "https://other.example.com/mcp" })).toBeUndefined();
  });

  test.each([
    [FIXTURE.replace('"version": 1', '"version": 2'), `newer ${NAME}`],
    [FIXTURE.slice(0, 200), "is damaged"],
  ])("is named, and not overwritten, if it cannot be read (%#)", async (text, reason) => {
    const { workspace, using } = await service();
    put(workspace, { [FILE]: text });
    expect((await using(use())).stderr).toContain(reason);
    expect((await brine(workspace, "mcp", "login", "far")).stderr).toContain(reason);
    expect((await about(workspace, "fault")).join()).toContain(reason);
    expect(readFileSync(join(workspace, FILE), "utf8")).toBe(text);
  });

  test("is out of the file tools' reach, and masked in a command's output", async () => {
    const workspace = stored();
    const calls = [call("read", { path: FILE }), call("bash", { command: `cat ${FILE}` })];
    const run = await useTools(calls, { workspace, cwd: workspace, args: ["--yes"] });
    expect(run.results[0].text).toContain("is private");
    expect(run.results[1].text).toContain('"refresh_token": "[secret]"');
    expect(run.results[1].text).not.toContain("-fixture-");
  });
});
