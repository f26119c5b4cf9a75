// Commander looks for the program's own flags anywhere on the line, so it would read a subcommand's
// `--title "-weekly"` as `-w eekly`. Joined as `--title=-weekly`, the value stays a value.
import type { Command } from "commander";

export function withValuesJoined(words: string[], program: Command): string[] {
  const joined: string[] = [];
  const commands = [program];
  const rest = [...words];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (word === "--") return [...joined, word, ...rest];
    const flags = commands.flatMap(({ options }) => options);
    const flag = flags.find(({ long, short }) => word === long || word === short);
    if (flag?.required && rest.length > 0) {
      joined.push(`${flag.long}=${rest.shift()}`);
      continue;
    }
    const named = (command: Command) => [command.name(), ...command.aliases()].includes(word);
    const inner = commands.at(-1)?.commands.find(named);
    if (inner) commands.push(inner);
    joined.push(word);
  }
  return joined;
}

/** The flags that were typed, each in its long form. */
export function flagsAsGiven(commands: Command[], except: string[]): string[] {
  return commands.flatMap((command) =>
    command.options.flatMap((option) => {
      const { long = "", negate, required } = option;
      const name = option.attributeName();
      const value = command.getOptionValue(name);
      if (except.includes(name) || command.getOptionValueSource(name) !== "cli") return [];
      if (!required) return value === !negate ? [long] : [];
      // A list is either a flag that is repeated, or one value with commas.
      const isJoined = option.flags.includes("<a,b>");
      return (isJoined ? [String(value)] : [value].flat()).map((each) => `${long}=${each}`);
    }),
  );
}
