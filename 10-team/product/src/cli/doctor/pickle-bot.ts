// For a workspace that pickle-bot has used: what Brine does differently with it.

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Site } from "../../base/definition.ts";
import type { CoreConfig } from "../../config/config.ts";
import type { PlatformSettings } from "../../core/channel.ts";
import { isMap } from "../../lib/json.ts";
import { entriesOf, resolvePath } from "../../lib/paths.ts";
import { count } from "../../lib/text.ts";
import { readTextFile } from "../../lib/text-file.ts";
import { parseYaml } from "../../lib/yaml.ts";
import type { Check, Say } from "./checks.ts";

type Keys = Record<string, unknown>;

/** The keys of config.runtime.yaml that Brine knows, or that get a line of their own. */
const RUNTIME_KEYS = /^(version|owners|admins|routing|default_delivery_source|sources)$/;

const ALWAYS = [
  "bash asks first, and under a server the call waits in the approval inbox. Set tools.permissions.bash to allow to run it unasked.",
  "The file tools reach only the working folder, skills, jobs and notes, and not agents/ or the config. Notes in memories/ are recalled by themselves.",
  "edit refuses text that is in the file more than once, unless it is given replace_all.",
  "The tools skill, websearch and webread are load_skill, web_search and web_fetch, and the last two are on with no config. Rename them where a prompt names them.",
  "A job's last message is sent to the default chat, whether or not it calls post_message.",
  "Where they are not set, max_tokens is 32000 (was 2048), max_concurrency is 16 (was 1), and no temperature is sent (was 0.7).",
];

export function pickleBotCheck({ options: { workspace }, config }: Site): Check {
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
      if (!hasMarks && !isItsConfig(user)) return;

      describeChannels(Object(config.channels), say);
      describeModel(config, say);
      if (hasHistory) {
        say.note(`Its history shows only after \`brine import "${workspace}"\`.`);
      }
      if (hasSources) say.note("sources is not read, so each chat starts a new session.");
      if ("event_path" in user) say.note("event_path is not read. Queues are in .state/server.db.");
      const pending = entriesOf(join(events, "pending")).filter((name) => name.endsWith(".json"));
      if (pending.length > 0) {
        const message = `${count(pending.length, "message")} in ${events}/pending will not be sent.`;
        say.warning(message, "Read them there, and then delete them.");
      }
      describeRuntime(runtime, say);
      const wasOff = isMap(user.api)
        ? ""
        : " It is on with no api section, unless api.enabled is false.";
      say.note(
        `The API and /ws need the token from \`brine token\`, and refuse other origins.${wasOff}`,
      );
      if (isMap(user.webread) && !user.webread.api_base) {
        say.note("Without webread.api_base, pages are read with no crawl4ai and no browser.");
      }
      for (const difference of ALWAYS) say.note(difference);
    },
  };
}

/** It requires all of these, and takes a key from nowhere but the config. */
function isItsConfig({ default_agent, llm }: Keys): boolean {
  if (!default_agent || !isMap(llm) || !llm.api_key || String(llm.api_key).includes("${")) {
    return false;
  }
  return /^(z_?ai|openai|other)$/i.test(String(llm.provider));
}

function describeChannels(channels: Record<string, PlatformSettings | undefined>, say: Say): void {
  for (const name of ["telegram", "discord"]) {
    const allowed = channels[name]?.allowed_user_ids;
    if (allowed?.length === 0) {
      say.note(`${name}: an empty allowed_user_ids admits nobody. ["*"] admits everybody.`);
    } else if (allowed) {
      say.note(
        `${name}: allowed_user_ids are plain users, with no shell or files. An owner pairs.`,
      );
    }
  }
}

function describeModel({ llm }: CoreConfig, say: Say): void {
  const [prefix, id] = llm.model?.split("/") ?? [];
  if (!id || prefix?.toLowerCase() === llm.provider || llm.provider === "openrouter") return;
  say.warning(
    `The model "${llm.model}" goes to ${llm.provider} as it is written. In pickle-bot, "${prefix}/" chose the vendor.`,
    "Unless that server knows this id, run `brine init` and choose the provider and the model.",
  );
}

function describeRuntime(runtime: Keys, say: Say): void {
  if (runtime.default_delivery_source && !runtime.owners) {
    say.note(
      "The default_delivery_source that it learnt counts only once that person is an owner.",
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
