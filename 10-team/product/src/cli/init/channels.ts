// Asks which chat platforms to turn on, and for what each of them needs.

import { type ChannelDefinition, requiredKeys } from "../../base/channels/define.ts";
import { askSecret, type Interview } from "./questions.ts";

export async function askChannels(
  interview: Interview,
  platforms: ChannelDefinition[],
  given: string[] | undefined,
): Promise<ChannelDefinition[]> {
  const { ask, draft } = interview;
  if (platforms.length === 0) return [];
  const names = platforms.map(({ name }) => name);
  const enabled = names.filter((name) => {
    return draft.hasSection(`channels.${name}`) && !draft.isOff(`channels.${name}.enabled`);
  });
  const allOff = draft.isOff("channels.enabled");
  const chosen = given ?? (await ask.some("Chat platforms", names, allOff ? [] : enabled));
  if (allOff && chosen.length === 0) return [];
  if (allOff) draft.set("channels.enabled", "true");

  for (const platform of platforms) {
    const { name } = platform;
    const isChosen = chosen.includes(name);
    // A platform that is turned off keeps its section, with its token and its users.
    if (isChosen !== enabled.includes(name)) draft.set(`channels.${name}.enabled`, `${isChosen}`);
    if (isChosen) await askSettings(interview, platform);
  }
  return platforms.filter(({ name }) => chosen.includes(name));
}

async function askSettings(interview: Interview, platform: ChannelDefinition): Promise<void> {
  const { ask, draft } = interview;
  const { name, secrets = {} } = platform;
  for (const key of new Set([...Object.keys(secrets), ...requiredKeys(platform)])) {
    const path = `channels.${name}.${key}`;
    const label = secrets[key];
    if (label) {
      await askSecret(interview, { label, path, variable: `${name}_${key}`.toUpperCase() });
      continue;
    }
    const faultIn = (answer: string) => (answer ? undefined : `${path} is needed.`);
    const offered = draft.get(path);
    draft.set(
      path,
      await ask.text({ message: path, source: "config.user.yaml", offered, faultIn }),
    );
  }
}
