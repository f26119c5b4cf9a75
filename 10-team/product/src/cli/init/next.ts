// What `init` says at its end: what it saved, and what to type next.
import type { ChannelDefinition } from "../../base/channels/define.ts";
import type { Definition } from "../../base/definition.ts";
import { columns } from "../../lib/columns.ts";
import type { Draft } from "./draft.ts";

interface Outcome {
  workspace: string;
  draft: Draft;
  definitions: Definition[];
  /** The platforms that are turned on. */
  channels: ChannelDefinition[];
  /** The variable that would hold the model's key, if there is no key. */
  missingKey?: string;
  /** How Brine is started on this workspace. */
  command: string;
}

export function whatNext(outcome: Outcome): string {
  const { workspace, draft, definitions, channels, missingKey, command } = outcome;
  const keys = draft.changes().map(([path]) => path.join("."));
  const variables = Object.keys(draft.variables);
  const saved = [
    `The workspace is ${workspace}.`,
    keys.length > 0 && `Changed in config.user.yaml: ${keys.join(", ")}.`,
    variables.length > 0 && `Saved in .env: ${variables.join(", ")}.`,
    keys.length + variables.length === 0 && "Its settings are as they were.",
    missingKey && `There is no key, so you will chat with the practice model. Set ${missingKey}.`,
  ];

  const serving =
    channels.length > 0 ? "go online; it shows a /pair code for your bot" : "run the server";
  const steps: [string, string][] = [
    ["chat", "talk to your agent"],
    ...channels.flatMap(({ next }) => (next ? [next] : [])),
    ["server", serving],
    ...definitions.flatMap(({ init }) => init?.next?.(draft) ?? []),
    ["doctor", "check the whole set-up"],
  ];
  const table = columns(steps.map(([words, purpose]) => [words, `# ${purpose}`]));
  const lines = table.split("\n").map((line) => `  ${command} ${line}`);
  return `${saved.filter(Boolean).join("\n")}\n\nNext:\n${lines.join("\n")}\n`;
}
