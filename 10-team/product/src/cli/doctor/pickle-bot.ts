// In a workspace that pickle-bot has used, lists what Brine does differently.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { channelsIn } from "../../base/channels/define.ts";
import type { Site } from "../../base/definition.ts";
import type { CoreConfig } from "../../config/config.ts";
import type { PlatformSettings } from "../../core/channel.ts";
import { isMap } from "../../lib/json.ts";
import { COMMAND } from "../../lib/name.ts";
import { entriesOf, resolvePath } from "../../lib/paths.ts";
import { count } from "../../lib/text.ts";
import { readTextFile } from "../../lib/text-file.ts";
import { parseYaml } from "../../lib/yaml.ts";
import type { Check, Say } from "./checks.ts";

type Keys = Record<string, unknown>;

/** What a feature is told, so that it can add its own notes. */
export interface PickleBotWorkspace {
  workspace: string;
  /** config.user.yaml as it is written, without defaults. */
  written: Keys;
  hasHistory: boolean;
}

/** The keys of config.runtime.yaml that Brine knows, or that get a line of their own. */
const RUNTIME_KEYS = /^(version|owners|admins|routing|default_delivery_source|sources)$/;

const ALWAYS = [
  "bash asks first, and under a server the call waits in the approval inbox. Set tools.permissions.bash to allow to run it unasked.",
  "The file tools reach only the working folder, skills, jobs and notes, and not agents/ or the config.",
  "edit refuses text that is in the file more than once, unless it is given replace_all.",
  "The tool skill is called load_skill. Rename it where a prompt names it.",
  "Where they are not set, max_tokens is 32000 (was 2048), max_concurrency is 16 (was 1), and no temperature is sent (was 0.7).",
];

export function pickleBotCheck({ options, config }: Site): Check {
  const { workspace, definitions } = options;
  return {
    name: "pickle-bot",
    fix: "See docs/setup.md.",
    run(say) {
      const user = keysIn(join(workspace, "config.user.yaml"));
      const runtime = keysIn(join(workspace, "config.runtime.yaml"));
      const history = resolvePath(workspace, config.history_path);
      const events = resolvePath(workspace, String(user.event_path || ".event"));
      const hasHistory = existsSync(join(history, "index.jsonl"));
      const hasSources = "sources" in user || "sources" in runtime;
      const hasMarks = hasHistory || hasSources || "event_path" in user || existsSync(events);
      if (!hasMarks && !isPickleBotConfig(user)) return;

      for (const { name } of channelsIn(definitions)) {
        describeUsers(name, Object(config.channels)[name], say);
      }
      describeModel(config, say);
      if (hasSources) say.note("sources is not read, so each chat starts a new session.");
      if ("event_path" in user) say.note("event_path is not read. Queues are in .state/server.db.");
      const pending = entriesOf(join(events, "pending")).filter((name) => name.endsWith(".json"));
      if (pending.length > 0) {
        const message = `${count(pending.length, "message")} in ${events}/pending will not be sent.`;
        say.warning(message, "Read them there, and then delete them.");
      }
      describeRuntime(runtime, say);
      const found = { workspace, written: user, hasHistory };
      const ofFeatures = definitions.flatMap((each) => each.pickleBotNotes?.(found) ?? []);
      for (const note of [...ofFeatures, ...ALWAYS]) if (note) say.note(note);
    },
  };
}

/** pickle-bot requires all of these keys, and reads its API key only from the config. */
function isPickleBotConfig({ default_agent, llm }: Keys): boolean {
  if (!default_agent || !isMap(llm) || !llm.api_key || String(llm.api_key).includes("${")) {
    return false;
  }
  return /^(z_?ai|openai|other)$/i.test(String(llm.provider));
}

function describeUsers(name: string, settings: PlatformSettings | undefined, say: Say): void {
  const allowed = settings?.allowed_user_ids;
  if (allowed?.length === 0) {
    say.note(`${name}: an empty allowed_user_ids admits nobody. ["*"] admits everybody.`);
  } else if (allowed) {
    say.note(`${name}: allowed_user_ids are plain users, with no shell or files. An owner pairs.`);
  }
}

function describeModel({ llm }: CoreConfig, say: Say): void {
  const [prefix, id] = llm.model?.split("/") ?? [];
  if (!id || prefix?.toLowerCase() === llm.provider || llm.provider === "openrouter") return;
  say.warning(
    `The model "${llm.model}" goes to ${llm.provider} as it is written. In pickle-bot, "${prefix}/" chose the vendor.`,
    `Unless that server knows this id, run \`${COMMAND} init\` and choose the provider and the model.`,
  );
}

function describeRuntime(runtime: Keys, say: Say): void {
  if (runtime.default_delivery_source && !runtime.owners) {
    say.note(
      "The default_delivery_source that pickle-bot saved counts only once that person is an owner.",
    );
  }
  if (runtime.routing) say.note("The runtime file's bindings add to the config's, and hide none.");
  const others = Object.keys(runtime).filter((key) => !RUNTIME_KEYS.test(key));
  if (others.length === 0) return;
  const message = `config.runtime.yaml does not override ${others.join(", ")}.`;
  say.warning(message, "Move these settings to config.user.yaml.");
}

function keysIn(file: string): Keys {
  const data = existsSync(file) && parseYaml(readTextFile(file), file).data;
  return isMap(data) ? data : {};
}
