// Declares `init`. It also uses the global flags --provider, --model, --thinking and --yes.

import { InvalidArgumentError } from "commander";
import { channelsIn } from "../../base/channels/define.ts";
import type { Definition } from "../../base/definition.ts";
import type { Subcommand } from "../arguments.ts";

export type InitFlags = {
  apiKey?: string;
  apiBase?: string;
  anthropicWorkspace?: string;
  test?: boolean;
  channels?: string[];
  restore?: boolean;
  timezone?: string;
};

const NOTES = `
It asks for whatever the flags do not give. With --yes, or with no terminal, it asks nothing and
keeps the present values. A secret that is in the environment, such as ANTHROPIC_API_KEY
or a bot's token, is saved to the workspace's .env if that has none.`;

export function initCommand(definitions: Definition[]): Subcommand {
  const channels = channelsIn(definitions).map(({ name }) => name);
  const choices = [...channels, "or none"].join(", ");

  function parseChannels(text: string): string[] {
    const names: string[] = text.toLowerCase().match(/[^\s,]+/g) ?? [];
    if (names.some((name) => name !== "none" && !channels.includes(name))) {
      throw new InvalidArgumentError(`Choose from ${choices}.`);
    }
    return channels.filter((name) => names.includes(name));
  }

  return (program, choose) => {
    const command = program
      .command("init")
      .description("set up the workspace, or change its set-up")
      .option("--api-key <key>", "the model's key, or - to read it from stdin")
      .option("--api-base <url>", "the model's address, if it is not the provider's usual one")
      .option("--anthropic-workspace <id>", "for an Anthropic key that has no workspace, or none")
      .option("--test", "test the model with one tool round, and save nothing if it fails")
      .option("--no-test", "do not offer a test call")
      .option("--timezone <zone>", "your time zone, such as Europe/Berlin")
      .option("--channels <a,b>", `which to turn on: ${choices}`, parseChannels)
      .option("--restore", "bring back the default files that were deleted")
      .addHelpText("after", NOTES)
      .action(() => {
        const flags = command.optsWithGlobals<InitFlags>();
        choose(async (...given) => await (await import("./run.ts")).init(flags, ...given));
      });
    for (const { init } of definitions) init?.flags(command);
  };
}
