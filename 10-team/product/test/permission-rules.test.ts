// What rules with a pattern allow and deny, and which are suggested.
import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decide } from "../src/base/permissions/decide.ts";
import { ANY, parseRule } from "../src/base/permissions/rule.ts";
import { commandLine } from "../src/base/permissions/shell/index.ts";
import { plainCommands } from "../src/base/permissions/shell/plain.ts";
import { folder } from "./support/files.ts";

const rulesOf = (...patterns) => patterns.map((pattern) => parseRule(`bash(${pattern})`));
const lines = (text) => text.trim().split(/\n\s*/);

describe("an allow rule", () => {
  const rules = rulesOf(
    ...["git status *", "git log:*", "ls *", "wc *", "echo *", "npm test", "python3", "sort *"],
    ...["cat src/*", "rm -r '~'", "find *", "export *", "printf *", "git diff --output=x"],
  );

  test.each([
    ...lines(`git status
      git status --short && git log -3 | wc -l; ls *.ts "a b"
      (ls; ls) 2>&1 >/dev/null
      'git' "status" # and a comment $(rm x)
      echo '$(rm x)' \\$HOME
      LC_ALL=C NO_COLOR=1 npm test
      git log -- src/*.ts
      wc -l < notes.txt
      cat src/a.ts
      git diff --output=x
      find . -name x`),
    "ls\nls \\\n -l",
  ])("covers %j", (line) => {
    expect(commandLine(line).isCoveredBy(rules)).toBe(true);
  });

  test.each([
    ...lines(`git status; rm x
      git status & rm x
      git statusx
      ./git status
      npm test -- --update
      ls $(ls)
      ls "\`ls\`"
      ls <(ls)
      ls $X
      ls $((a[0]))
      ls > x
      ls >> x
      ls &> x
      ls >& x
      ls <> x
      { ls; } > x
      ls {fd}>/dev/null
      wc < /dev/tcp/host.invalid/80
      PATH=. ls
      GIT_PAGER=sh git log
      LANG=../x ls
      PATH=.; ls
      export PATH=.; ls
      printf -v PATH .; ls
      for PATH in .; do ls; done
      ls() { ls; }; ls
      ls "unclosed
      ls )
      git -c core.pager=sh status
      git log --output=x
      git log --outp x
      git log {--output=x,}
      git log *
      sort -ro x y
      find . -exec rm {} +
      find . -delete
      echo 'import os' | python3
      python3 < x.py
      python3 <<< 'import os'
      cat src/../.env
      rm -r ~
      # only a comment`),
    "ls\nrm x",
    "ls\r",
    "ls $\\\nX",
    "ls <<E\n$(rm x)\nE",
  ])("does not cover %j", (line) => {
    expect(commandLine(line).isCoveredBy(rules)).toBe(false);
  });
});

describe("a deny rule", () => {
  const rules = rulesOf("rm *", "git push *", "chmod -Rf *", "cat ~/.netrc");
  const verdictOn = (line) => {
    const verdicts = rules.map(commandLine(line).matches);
    return ["yes", "maybe", "no"].find((each) => verdicts.includes(each));
  };

  test.each([
    ...lines(`ls && /bin/rm x
      'r'"m" x
      \\rm x
      $'\\x72m' x
      echo "$(rm x)" > y
      echo \${a:-\`rm x\`}
      a=$(rm x)
      diff <(rm x) y
      f() { rm x; }
      if true; then X=1 rm x; fi
      sudo -u ann env A=1 nice -n 5 rm x
      timeout 5 rm x
      command rm x
      bash rm x
      ls | xargs -0 rm
      find . -name x -exec rm {} \\;
      bash -lc 'ls; sh -c "rm x"'
      bash -o pipefail -c 'rm x'
      sudo sh -c 'rm x'
      sh <<< 'rm x'
      eval 'rm x'
      trap 'rm x' EXIT
      env -S 'rm x'
      ssh host 'cd y; rm x'
      git -C there --no-pager push origin
      chmod x -f -R
      cat -n ${homedir()}/.netrc`),
    "bash <<E\nrm x\nE",
    "cat <<E\n$(rm x)\nE",
  ])("finds its command in %j", (line) => {
    expect(verdictOn(line)).toBe("yes");
  });

  test.each(
    lines(`x=rm; $x y
      $(echo rm) x
      /bin/r? x
      {rm,x}
      sudo "$x" y
      echo rm x | sh
      echo rm x | xargs env
      echo push | xargs git
      bash -c "$x"
      source <(echo rm x)
      git "$x"
      ls "unclosed`),
  )("cannot rule out %j", (line) => {
    expect(verdictOn(line)).toBe("maybe");
  });

  test.each([
    ...lines(`echo rm x; grep rm notes.txt
      rmdir x; command -v rm
      git commit -m "$MESSAGE push"; git stash push; git -C "$x" status
      for f in *.ts; do wc -l "$f"; done
      ls | xargs -0 wc -l
      find "$x" -name rm -exec wc {} +
      timeout 5 python3 "$x"
      bash build.sh "$x"; bash --version; source .venv/bin/activate
      sh -c 'echo "$1"' _ "$x"
      "$HOME/bin/tool" x; $HOME/bin/tool
      chmod -R x`),
    "cat > x <<'E'\nrm x\nE",
  ])("leaves alone %j", (line) => {
    expect(verdictOn(line)).toBe("no");
  });

  test.each([
    ["long", "ls ".repeat(50_000)],
    ["nested", "$(".repeat(60_000)],
    ["wrapped", `${"eval ".repeat(200)}ls`],
  ])("refuses a line that is too %s to check", (_, line) => {
    expect(verdictOn(line)).toBe("maybe");
  });
});

test.each([
  ["git status --short", ["git status *"]],
  ["git log -3 | wc -l; ls; ls -l", ["git log *", "wc *", "ls *"]],
  ["git log --output=x", ["git log --output=x"]],
  ["git -c a=b log", ["git -c a=b log"]],
  ["git", ["git"]],
  ['git commit -m "it\'s *"', ["git commit -m 'it'\\''s *'"]],
  ["rg --pre sh x", ["rg --pre sh x"]],
  ["./ls x", ["./ls x"]],
  ...[
    "sh",
    "python",
    "node",
    "env",
    "xargs",
    "find",
    "sudo",
    "curl",
    "ssh",
    "rm",
    "npx",
    "new",
  ].map((program) => [`${program} x`, [`${program} x`]]),
  ["rm *.tmp", []],
  ["cat x | sh", []],
  ["ls > x", []],
  ["python -c 'a\nb'", []],
  [`node ${"x".repeat(200)}`, []],
])("for %j, the suggestion is %j", (line, patterns) => {
  expect(commandLine(line).suggest([])).toEqual(patterns.map((each) => `bash(${each})`));
});

test.each([
  [{ bash: "allow", "bash(ls *)": "deny" }, "denies bash(ls *)"],
  [{ bash: "deny", "bash(ls *)": "allow" }, "denies bash."],
  [{ "bash(ls -l)": "allow", "Bash(ls *)": "deny" }, "denies Bash(ls *)"],
  [{ bash: "allow", "bash(ls *)": "ask" }, "asks"],
  [{ "bash(ls *)": "allow", "bash(ls -l)": "ask" }, "asks"],
  [{ bash: "ask", "bash(ls *)": "allow" }, "runs"],
  [{ bash: "allow", "bash(rm *)": "deny" }, "runs"],
])("with %j, ls -l: %s", async (configured, outcome) => {
  const call = { tool: { name: "bash", asks: true }, input: { command: "ls -l" } };
  const said = await decide(call, { configured, saved: () => [], hostTools: ["visit"] }).then(
    (question) => (question ? "asks" : "runs"),
    String,
  );
  expect(said).toContain(outcome);
});

test.each([
  ["example.com", "https://EXAMPLE.com./a?b", true, true],
  ["example.com", "https://www.example.com/", false, true],
  ["example.com", "https://example.com:8443/", false, true],
  ["example.com", "https://example.com.other.test/", false, false],
  ["example.com", "https://example.com@other.test/", false, false],
  ["example.com", "https://badexample.com/", false, false],
  ["*.example.com", "https://a.b.example.com/", true, true],
  ["domain:bücher.example:81", "http://bücher.example:81/", true, true],
])("visit(%s), for %s, allows: %s, and denies: %s", async (host, url, allows, denies) => {
  const call = { tool: { name: "visit" }, input: { url } };
  const under = (configured) =>
    decide(call, { configured, saved: () => [], hostTools: ["visit"] }).catch(() => "denied");
  const rule = `visit(${host})`;
  expect((await under({ visit: "ask", [rule]: "allow" })) === undefined).toBe(allows);
  expect((await under({ [rule]: "deny" })) === "denied").toBe(denies);
});

describe("against real bash", () => {
  const RUNS = 1500;
  const marks = [
    ...[" ", " ", " ", "\n", "\t", ";", "&&", "||", "|", "&", "(", ")", "{ ", "; }", "#", "!", "="],
    ...[
      "'",
      '"',
      "\\",
      "\\\n",
      "`",
      "$",
      "$(",
      "${",
      "}",
      "$'",
      "<(",
      ">",
      "<",
      "2>&1",
      "<<",
      "<<<",
    ],
    ...["ok", "bad", " bad ", "x", "a=", ",", "{", "*", "?", "[", "]", "-", "é", "\u00a0"],
  ];
  const noise = fc.array(fc.constantFrom(...marks), { maxLength: 4 }).map((all) => all.join(""));
  const frames = [
    ...["_", "_", "_", "ok _", "ok '_'", 'ok "_"', "ok; _", "ok #_", "ok \\_", "(_)", "ok $(_)"],
    ...["env _", "bash -c '_'", "eval _", "ok | xargs _", "ok <<E\n_\nE", "ok <<'E'\n_\nE"],
  ];
  const anyLine = fc
    .tuple(
      fc.constantFrom("ok", "ok x", "bad"),
      fc.array(fc.tuple(fc.constantFrom(...frames), noise, fc.nat(30)), { maxLength: 3 }),
    )
    .map(([core, layers]) =>
      layers.reduce((inner, [frame, more, at]) => {
        const line = frame.split("_").join(inner);
        return line.slice(0, at) + more + line.slice(at);
      }, core),
    );

  /**
   * Runs each line in a bash and a folder of its own. The only programs on its PATH are two that log
   * their arguments, and three wrappers.
   */
  function runInBash(lines) {
    const [bin, root] = [folder(), folder()];
    const script = '#!/bin/sh\nprintf "%s\\0" "${0##*/}" "$@" > "$LOGS/$$"\n';
    for (const name of ["ok", "bad"]) writeFileSync(join(bin, name), script, { mode: 0o755 });
    for (const name of ["bash", "env", "xargs"]) {
      const places = process.env.PATH.split(":").map((each) => join(each, name));
      symlinkSync(places.find(existsSync), join(bin, name));
    }
    for (const at of lines.keys()) {
      for (const name of [`${at}`, `${at}.logs`]) mkdirSync(join(root, name));
    }
    // One bash starts them all, as to fork this large process costs more than a line does. It waits
    // for descriptor 99 to close, and so for any background job.
    const driver = String.raw`at=0; for line; do
      errors=$(cd $at && LOGS=$PWD.logs exec bash -c -- "$line" 99>&1 2>&1 >/dev/null </dev/null)
      printf '%s\0' "$errors"; at=$((at + 1))
    done`;
    const options = { cwd: root, env: { PATH: bin }, encoding: "utf8" };
    const output = execFileSync(join(bin, "bash"), ["-c", driver, "bash", ...lines], options);
    const errors = output.split("\0");
    return lines.map((line, at) => {
      const logs = join(root, `${at}.logs`);
      const read = (name) => readFileSync(join(logs, name), "utf8").split("\0").slice(0, -1);
      const made = readdirSync(join(root, `${at}`));
      return { line, ran: readdirSync(logs).map(read), made, stderr: errors[at] };
    });
  }

  test("a line that is allowed runs only the commands that were read in it, and writes nothing", async () => {
    const rules = rulesOf("ok *");
    const all = new Set(await fc.sample(anyLine, { seed: 18, numRuns: RUNS }));
    const allowed = [...all].filter((line) => commandLine(line).isCoveredBy(rules));
    expect(allowed.length).toBeGreaterThan(100);
    for (const { line, ran, made, stderr } of runInBash(allowed)) {
      const read = plainCommands(line).map(({ words }) => words);
      expect([made, stderr.includes("not found")], line).toEqual([[], false]);
      const hasPatterns = read.flat().some((word) => word.includes(ANY));
      for (const words of ran) {
        if (hasPatterns) expect(words[0], line).toBe("ok");
        else expect(read, line).toContainEqual(words);
      }
    }
  });

  test("a line that a deny rule lets through never runs its command", async () => {
    const [rule] = rulesOf("bad *");
    const all = [...new Set(await fc.sample(anyLine, { seed: 19, numRuns: RUNS }))];
    const passed = all.filter(
      (line) => line.includes("bad") && commandLine(line).matches(rule) === "no",
    );
    expect(passed.length).toBeGreaterThan(50);
    const [control, ...results] = runInBash(["env bad x >made & missing", ...passed]);
    expect(control).toMatchObject({
      ran: [["bad", "x"]],
      made: ["made"],
      stderr: expect.stringContaining("not found"),
    });
    expect(results.filter(({ ran }) => ran.some(([name]) => name === "bad"))).toEqual([]);
  });
});
