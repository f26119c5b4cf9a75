// Commander looks for the program's own flags anywhere on the line, so it would take the title in
// `approvals ask --title "-weekly"` for `-w eekly`. Written as `--title=-weekly`, it stays a title.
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
