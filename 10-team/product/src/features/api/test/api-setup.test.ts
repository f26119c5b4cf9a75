// The API in `init`, `doctor` and the config.

import { expect, test } from "vitest";
import { pickleBotNotes } from "../../../../test/support/pickle-bot.ts";
import {
  CONFIG,
  configOf,
  expectInitRefuses,
  expectLostLimit,
  expectOneFinding,
  init,
  MODEL_FLAGS,
  wizard,
} from "../../../../test/support/setup.ts";
import { COMMAND } from "../../../lib/name.ts";

test("`init --api` saves a port, or turns the API off", async () => {
  const { workspace } = await init(["--api", "9000"]);
  expect(configOf(workspace).api).toEqual({ port: 9000 });
  await init(["--api", "off"], { workspace });
  expect(configOf(workspace).api).toEqual({ port: 9000, enabled: false });
});

test("`init --api` refuses a port that cannot exist", () =>
  expectInitRefuses("--api 70000", "must be a port"));

test("the wizard asks for the address only if the API is wanted", async () => {
  const args = ["init", ...MODEL_FLAGS];
  const on = await wizard({ args }, [/HTTP API/], [/API's address/]);
  expect([on.code, configOf(on.workspace).api]).toEqual([0, undefined]);
  const off = await wizard({ args }, [/HTTP API/, "n"]);
  expect(configOf(off.workspace).api).toEqual({ enabled: false });
});

test("`doctor` warns of an address that other machines can reach", () =>
  expectOneFinding("warning", /^api: .*other machines/, { [CONFIG]: "api: {host: 0.0.0.0}" }));

test("`doctor` tells a pickle-bot user about the token", async () => {
  expect(await pickleBotNotes()).toMatch(
    new RegExp(`${COMMAND} token.*on with no api section`, "s"),
  );
  expect(await pickleBotNotes("api: {}")).not.toContain("no api section");
});

test("a misspelt `enabled` stops Brine", () => expectLostLimit("api:\n  enable: false"));
