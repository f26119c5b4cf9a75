import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { eventually } from "./support/brine.ts";
import { chats, heldReply, USER } from "./support/chats.ts";
import { delta, fakeOpenai, finish } from "./support/fake-openai.ts";
import { keepGoing } from "./support/keep-going.ts";
import { TODAY } from "./support/spending.ts";

describe("unattended work", () => {
  test("is counted in tokens where there is no price, even if the server reports none", async () => {
    const reply = [delta({ content: "ok" }), finish("stop")];
    const api = await fakeOpenai("other", reply);
    const run = await chats({ ...api, config: { budget: { unattended_tokens: 400 } } });
    expect(await run.ask("Hi", { user: USER })).toBe("ok");
    expect(await run.ask("Hi", { user: USER })).toContain("used up");
    // There is no default chat yet.
    expect(run.stderr.match(/raise budget.unattended_tokens/g)).toHaveLength(1);
  });

  test("counts a call that was stopped", async () => {
    const run = await chats({ config: { budget: { unattended_usd: 0.001 } } });
    run.api.script(heldReply());
    await run.tell("Hi", { user: USER });
    await eventually(() => run.api.requests.length).toBe(1);
    await run.ask("/stop", { user: USER });
    expect(await run.ask("Hi", { user: USER })).toContain("used up");
  });

  test("is shown by /usage, from stored lines", async () => {
    const stored = readFileSync(join(import.meta.dirname, "fixtures/usage-v1-unattended.jsonl"));
    const { run } = await keepGoing({ files: { [TODAY]: stored } });
    expect((await run(["/usage"])).stdout).toMatch(
      /Unattended +35% of \$5\.00.*\(jobs 10%, learning 5%, plain users 20%\)/,
    );
  });
});
