// `doctor` checks rules against each definition's `tools`, so that list must be what it really brings.
// Runs with every feature that there is.
import { expect, test } from "vitest";
import { chat, eventually, piped } from "./support/brine.ts";
import { definitionsForTest } from "./support/definitions.ts";

test("each definition names the tools that it brings, to a chat or to a server", async () => {
  const declared = definitionsForTest();
  const brought = declared.map(() => new Set());
  const definitions = declared.map((definition, at) => ({
    ...definition,
    start(app) {
      const features = [definition.start?.(app) ?? []].flat();
      const tools = () =>
        features.flatMap((each) => [each.tools ?? [], each.moreTools?.() ?? []].flat());
      const started = async () => {
        for (const { name } of tools()) brought[at].add(name);
      };
      return [...features, { started }];
    },
  }));

  await chat([], { definitions });
  const server = piped({ definitions, args: ["server", "--practice"] });
  await eventually(() => server.stderr).toContain("Serving");
  server.host.emit("SIGTERM");
  await server.exit;

  expect(brought[0]).toContain("bash");
  expect(brought).toEqual(declared.map(({ tools }) => new Set(tools)));
});
