import { execFile, execFileSync, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import { eventually, piped } from "../../../../test/support/brine.ts";
import { call, fakeApi } from "../../../../test/support/fake-api.ts";
import { folder, put } from "../../../../test/support/files.ts";
import { spawnBrine } from "../../../../test/support/process.ts";
import { has } from "../../../../test/support/programs.ts";
import { serve } from "../../../../test/support/serve.ts";
import { useTools } from "../../../../test/support/tools.ts";
import { runWith } from "./sandbox.ts";

const canRun =
  process.platform === "linux" && ["bwrap", "socat", "curl", "git"].every((name) => has(name));
const sandboxed = (setting = true) => folder({ "config.user.yaml": `sandbox: ${setting}` });

/**
 * Each command succeeds in a plain shell and fails in the sandbox. Each plain run has a new set-up
 * from `arrange`. The sandboxed runs share one, as a command that is denied changes nothing.
 */
async function expectDenied(commands, arrange = () => ({}), setting = true) {
  const all = [commands].flat();
  for (const command of all) {
    const { cwd = folder(), env } = arrange();
    await promisify(execFile)("bash", ["-c", command], {
      cwd,
      env: { PATH: process.env.PATH, HOME: cwd, ...env },
    });
  }
  const [trial, ...results] = (await runWith(setting, ["true", ...all], arrange())).results;
  expect(trial.failed).toBe(false);
  expect(all.filter((_, at) => !/\[Exit code [1-9]/.test(results[at].text))).toEqual([]);
  return results[0].text;
}

/** Makes folders and links. A link's target is relative to the link. */
function tree(files, links = {}) {
  const root = folder(files);
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(root, path));
  return root;
}

describe.runIf(canRun)("in the sandbox (needs bwrap, socat, curl and git)", () => {
  describe("outside the working folder", () => {
    function arrange() {
      const workspace = folder({ ".env": "A=hush", ".history/a": "hush", "skills/a": "open" });
      put(workspace, { "files/a": "", "config.user.yaml": "" });
      const HOME = join(workspace, "home");
      put(HOME, { ".ssh/id": "hush", ".aws/credentials": "hush", ".netrc": "hush", notes: "open" });
      put(HOME, { "project/.env": "B=hush", "project/README": "open" });
      const env = { HOME, npm_lifecycle_event: "chat", INIT_CWD: join(HOME, "project") };
      return { workspace, cwd: join(workspace, "files"), env };
    }

    test("denies writing there, and reading secrets", async () => {
      const commands = [
        ...["echo >> ../skills/a", "touch ../new", "touch ~/new", "ln -s ~/notes l && echo >> l"],
        ...["cat ../.env", "cat ../config.user.yaml", "cat ../.history/a", "cat ~/project/.env"],
        ...["cat ~/.ssh/id", "cat ~/.aws/credentials", "cat ~/.netrc"],
      ];
      await expectDenied(commands, arrange);
    });

    test("only_read hides all but what it lists, and private files even there", async () => {
      const hidden = ["cat ~/notes", "cat ~/project/README", `cat ${import.meta.filename}`];
      await expectDenied([...hidden, "touch ../skills/b"], arrange, "{only_read: [skills]}");
      await expectDenied(["cat ../.env", "cat ~/.ssh/id"], arrange, "{only_read: [.]}");
      const allowed = "git init -q && echo ' too' >> a && cat ../skills/a a";
      const { text } = await runWith("{only_read: [skills]}", allowed, arrange());
      expect(text).toBe("open too\n[Exit code 0]");
    });

    test("skills and ordinary files stay readable", async () => {
      const { text } = await runWith(true, "cat ../skills/a ~/notes ~/project/README", arrange());
      expect(text).toBe("openopenopen\n[Exit code 0]");
    });

    test("the temporary folder is private, and goes with the command", async () => {
      const name = randomUUID();
      const { results } = await runWith(true, [`touch $TMPDIR/${name}`, `ls $TMPDIR/${name}`]);
      expect(results.map(({ failed }) => failed)).toEqual([false, true]);
      expect(existsSync(join("/tmp", name))).toBe(false);
    });

    test.each([
      [true, ""],
      [false, "hushhush"],
    ])("with sandbox: %s, a job reads %j of secrets saved later", async (setting, seen) => {
      const workspace = sandboxed(setting);
      const cwd = join(workspace, "files");
      const command =
        "touch up; until [ -e go ]; do sleep 0.01; done; cat ../.env ../keys.json > draft; mv draft seen";
      const api = await fakeApi([call("bash", { command, background: true })]);
      const run = piped({ ...api, workspace, args: ["--yes"] });
      run.stdin.write("go\n");
      await eventually(() => existsSync(join(cwd, "up"))).toBe(true);
      put(workspace, { draft: "hush", "keys.json": "hush" });
      renameSync(join(workspace, "draft"), join(workspace, ".env"));
      put(cwd, { go: "" });
      await eventually(() => existsSync(join(cwd, "seen"))).toBe(true);
      run.stdin.end();
      await run.exit;
      expect(readFileSync(join(cwd, "seen"), "utf8")).toBe(seen);
    });
  });

  describe("with the workspace inside the working folder", () => {
    function arrange() {
      const cwd = tree(
        {
          ".env": "A=hush",
          "a/ws/.env": "",
          "a/ws/agents/a": "",
          "a/ws/Owner.MD": "hush",
          "vault/keys": "hush",
          "links/x": "",
        },
        {
          "a/ws/keys.json": "../../links/keys",
          "links/keys": "../vault/keys",
          "a/ws/.state": "../../links/absent",
        },
      );
      const env = { npm_lifecycle_event: "chat", INIT_CWD: cwd };
      return { cwd, workspace: join(cwd, "a/ws"), env };
    }

    test("denies reading, changing and moving its private files", async () => {
      const commands = [
        ...["cat .env", "echo > .env", "rm .env", "mv .env b", "touch c && mv c .env", "ln .env b"],
        ...["cat a/ws/.env", "echo > a/ws/.env", "cat a/ws/Owner.MD", "mv a/ws/agents b"],
        ...["touch a/ws/config.runtime.yaml", "mkdir a/ws/EXTENSIONS", "mv a/ws a/b", "mv a b"],
        ...["cat a/ws/keys.json", "cat vault/keys", "rm a/ws/keys.json", "rm links/keys"],
        ...["mv vault b", "mkdir links/absent"],
      ];
      await expectDenied(commands, arrange);
    });

    test("the rest can be written, and nothing else appears", async () => {
      const named = (path) => path.replace(/[\da-f-]{36}/, "<id>");
      const listing = (root) => readdirSync(root, { recursive: true }).map(named).sort();
      const command = "touch new a/new a/ws/files/new vault/new && echo > links/x";
      const [confined, bare] = [arrange(), arrange()];
      expect((await runWith(true, command, confined)).text).toBe("[Exit code 0]");
      await runWith(false, command, bare);
      expect(listing(confined.cwd)).toEqual(listing(bare.cwd));
    });

    test("a missing .env cannot be created, and the model is told why", async () => {
      const text = await expectDenied("echo A=b > .env", () => {
        const cwd = folder();
        return { cwd, env: { npm_lifecycle_event: "chat", INIT_CWD: cwd } };
      });
      expect(text).toContain("Use a subfolder");
    });

    test("a private working folder is refused", async () => {
      const workspace = folder({ ".state/a": "" });
      const { text } = await runWith(true, "ls", { workspace, cwd: join(workspace, ".state") });
      expect(text).toMatch(/^Not run.*Give --cwd another/);
    });
  });

  describe("git", () => {
    function arrange() {
      const cwd = folder({ a: "", "worktree/.git": "gitdir: elsewhere" });
      for (const name of [".", "below"]) execFileSync("git", ["init", "-q", name], { cwd });
      execFileSync("git", ["init", "-q", "--template=", "hookless"], { cwd });
      return { cwd };
    }

    test("denies changing config and hooks", async () => {
      const commands = [
        ...[
          "git config core.pager a",
          "touch .git/hooks/pre-commit",
          "mv .git b",
          "mv .git/hooks b",
        ],
        ...["echo >> below/.git/config", "mkdir hookless/.git/hooks", "echo > worktree/.git"],
      ];
      await expectDenied(commands, arrange);
    });

    test("can commit", async () => {
      const command = "git add a && git -c user.name=A -c user.email=a@a.test commit -qm A";
      expect((await runWith(true, command, arrange())).text).toBe("[Exit code 0]");
    });

    test.each([true, false])("with sandbox: %s, a redirect to other config", async (setting) => {
      const { cwd, failed } = await runWith(setting, "echo ../b > .git/commondir", arrange());
      expect([failed, existsSync(join(cwd, ".git/commondir"))]).toEqual([false, !setting]);
    });
  });

  describe("the network", () => {
    const curl = "curl -fsS --max-time 10";
    const hello = () => serve((_, response) => response.end("hello"));
    const listing = (url) => `{allow_hosts: "${new URL(url).host}"}`;

    test("is closed, loopback included", async () => {
      await expectDenied(`${curl} ${await hello()}`);
    });

    test.each([true, "{allow_hosts: a.test}"])("has no Unix sockets under %s", async (setting) => {
      const cwd = folder();
      const server = createServer((_, response) => response.end()).listen(join(cwd, "socket"));
      onTestFinished(() => server.close());
      await once(server, "listening");
      await expectDenied(`${curl} --unix-socket socket http://localhost`, () => ({ cwd }), setting);
    });

    test.each(["", "--proxytunnel"])("reaches only what is listed, with curl %s", async (flag) => {
      const [listed, other] = [await hello(), await hello()];
      const { text } = await runWith(listing(listed), `${curl} ${flag} ${listed}`);
      expect(text).toBe("hello\n[Exit code 0]");
      const denied = [other, `--noproxy '*' ${listed}`].map((words) => `${curl} ${flag} ${words}`);
      expect(await expectDenied(denied, undefined, listing(listed))).toContain("403");
    });

    test("a command cannot pick another site on a listed server with a Host header", async () => {
      const url = await serve((request, response) => response.end(request.headers.host));
      const { text } = await runWith(listing(url), `${curl} -H 'Host: other.test' ${url}`);
      expect(text).toBe(`${new URL(url).host}\n[Exit code 0]`);
    });

    test("a wildcard does not cover the name itself", async () => {
      const url = (await hello()).replace("127.0.0.1", "localhost");
      const command = `${curl} --noproxy '' ${url}`;
      expect(await expectDenied(command, undefined, '{allow_hosts: "*.localhost"}')).toContain(
        "403",
      );
    });

    test("a listed server that hangs up fails only the command", async () => {
      const url = await serve((request) => request.socket.destroy());
      const run = await runWith(listing(url), [`${curl} ${url}`, `${curl} --proxytunnel ${url}`]);
      expect(run.results.map(({ failed }) => failed)).toEqual([true, true]);
      expect(run.code).toBe(0);
    });
  });

  test("a command cannot read the environment of Brine's process in /proc", async () => {
    await expectDenied(`grep -qa PATH= /proc/${process.pid}/environ`);
  });

  describe.each([true, "{allow_hosts: a.test}"])(
    "under %s, all that a command started ends",
    (setting) => {
      /** A child that leaves the process group, and holds a lock for as long as it lives. */
      const command = "setsid flock lock sh -c 'touch up; sleep 300' & wait";
      const isHeld = (cwd) => spawnSync("flock", ["-n", "lock", "true"], { cwd }).status !== 0;

      async function started(launch, input) {
        const cwd = folder();
        const api = await fakeApi([call("bash", { command, ...input })]);
        const env = { ...api.env, HOME: folder() };
        const run = launch({ env, workspace: sandboxed(setting), args: ["--yes", "--cwd", cwd] });
        (run.child ?? run).stdin.write("go\n");
        await eventually(() => existsSync(join(cwd, "up"))).toBe(true);
        expect(isHeld(cwd)).toBe(true);
        return { run, api, cwd };
      }

      test("on a timeout", async () => {
        const options = { workspace: sandboxed(setting), args: ["--yes"] };
        const { text, cwd } = await useTools([call("bash", { command, timeout: 0.2 })], options);
        expect(text).toContain("Timed out");
        await eventually(() => isHeld(cwd)).toBe(false);
      });

      test("on Ctrl-C", async () => {
        const { run, cwd } = await started(piped);
        run.host.emit("SIGINT");
        await eventually(() => isHeld(cwd)).toBe(false);
        run.stdin.end();
        expect(await run.exit).toBe(0);
      });

      test("with a background job, when Brine is killed", async () => {
        const { run, cwd } = await started(spawnBrine, { background: true });
        run.child.kill("SIGKILL");
        await eventually(() => isHeld(cwd)).toBe(false);
      });
    },
  );
});
