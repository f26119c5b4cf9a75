// The sandbox in `doctor` and the config.
import { test } from "vitest";
import { folder } from "../../../../test/support/files.ts";
import { CONFIG, expectLostLimit, expectOneFinding } from "../../../../test/support/setup.ts";

test.skipIf(process.platform !== "linux")("`doctor` names the program that the sandbox lacks", () =>
  expectOneFinding(
    "fault",
    /^sandbox: The .*bubblewrap$/,
    { [CONFIG]: "sandbox: true" },
    { PATH: folder() },
  ),
);

test.each(["sandbox:", "sandobx: true"])("the config %j stops Brine", expectLostLimit);
