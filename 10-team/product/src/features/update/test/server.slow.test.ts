// Needs: telegram

import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { folder, put } from "../../../../test/support/files.ts";
import {
  copyFromStep,
  FOR_USERS,
  linkLibraries,
  STEP,
} from "../../../../test/support/installed.ts";
import { has } from "../../../../test/support/programs.ts";
import { commit, git, repository } from "../../../../test/support/repositories.ts";
import { owned } from "../../../../test/support/server.ts";
import { NAME } from "../../../lib/name.ts";
import { fakeTelegram } from "../../telegram/test/fake-telegram.ts";

const slow = { skip: !has("git"), timeout: 180_000 };
const read = (root, name) => fs.readFileSync(join(root, name), "utf8");

/** With only the features that are needed, since it starts three times from source that is new to Node. */
function copyBrine(root) {
  const features = ["telegram", "update"];
  const inside = (path) => fs.readdirSync(join(STEP, path)).map((name) => `${path}/${name}`);
  const source = [
    ...inside("product/src").filter((path) => !path.endsWith("/features")),
    ...features.map((name) => `product/src/features/${name}`),
  ];
  copyFromStep(["bin", ...source, "src/core", "product/default_workspace", "package.json"], root);
  const lines = features.map((name) => `export { default as ${name} } from "./${name}/index.ts";`);
  put(root, { "product/src/features/index.ts": lines.join("\n") });
}

test("a server answers, comes back as the new copy, and does not update again", slow, async () => {
  const upstream = folder({ ".gitignore": "node_modules" });
  copyBrine(upstream);
  const copy = folder();
  git(copy, "clone", "--shared", repository({}, upstream), ".");
  linkLibraries(FOR_USERS, copy);
  const feature = "product/src/features/update/index.ts";
  commit(upstream, { [feature]: read(upstream, feature).replace("up to date", "brand new") });

  const telegram = await fakeTelegram();
  const workspace = folder({
    "config.user.yaml": JSON.stringify({ channels: { telegram: telegram.settings } }),
    "owner.md": owned("telegram:11"),
  });
  const env = { PATH: process.env.PATH, BRINE_WORKSPACE: workspace, BRINE_API_PORT: "off" };
  const words = [join(copy, "bin/brine.js"), "server", "--practice"];
  const server = spawn(process.execPath, words, { env, stdio: "ignore" });
  onTestFinished(() => server.kill("SIGKILL"));
  const said = () => expect.poll(() => telegram.texts().join("\n"), { timeout: 120_000 });

  telegram.hear({ text: "/update" });
  await said().toMatch(
    new RegExp(
      String.raw`^Looking .*\nThe new copy \(\w+\) starts. Restarting.\n${NAME} is updated to \w+\.$`,
    ),
  );
  telegram.hear({ text: "/update" });
  await said().toContain("brand new");
  server.kill("SIGTERM");
  expect(await once(server, "close")).toEqual([0, null]);
  expect(telegram.texts()).toHaveLength(5);
});
