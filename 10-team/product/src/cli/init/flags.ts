// The flags of `init`. --provider, --model, --thinking and --yes are the program's own.

import { type Command, InvalidArgumentError } from "commander";
import { channelsIn } from "../../base/channels/define.ts";
import type { Definition } from "../../base/definition.ts";

export type InitFlags = {
  apiKey?: string;
  apiBase?: string;
  anthropicWorkspace?: string;
  test?: boolean;
  channels?: string[];
  restore?: boolean;
};

const NOTES = `
It asks for whatever the flags do not give. With --yes, or with no terminal, it asks nothing and
keeps the present values. A secret that is in the environment, such as ANTHROPIC_API_KEY
or a bot's token, is saved to the workspace's .env if that has none.`;

export function declareInit(
  program: Command,
  definitions: Definition[],
  chosen: (flags: InitFlags) => void,
): void {
  const channels = channelsIn(definitions).map(({ name }) => name);
  const init = program
    .command("init")
    .description("set up the workspace, or change its set-up")
    .option("--api-key <key>", "the model's key, or - to read it from stdin")
    .option("--api-base <url>", "the model's address, if it is not the provider's usual one")
    .option("--anthropic-workspace <id>", "for an Anthropic key that has no workspace, or none")
    .option("--test", "test the model with one tool round, and save nothing if it fails")
    .option("--no-test", "do not offer a test call")
    .option(
      "--channels <a,b>",
      `which to turn on: ${[...channels, "or none"].join(", ")}`,
      (text) => channelList(text, channels),
    )
    .option("--restore", "bring back the default files that were deleted")
    .addHelpText("after", NOTES)
    .action((_flags, command: Command) => chosen(command.optsWithGlobals()));
  for (const each of definitions) each.init?.flags(init);
}

function channelList(text: string, channels: string[]): string[] {
  const names: string[] = text.toLowerCase().match(/[^\s,]+/g) ?? [];
  const known = channels.filter((name) => names.includes(name));
  if (names.every((name) => name === "none" || known.some((each) => each === name))) return known;
  throw new InvalidArgumentError(`Choose from ${[...channels, "or none"].join(", ")}.`);
}
