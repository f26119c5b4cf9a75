// The keys that restrict what an agent may do or spend. Misspelling or misplacing one is an error.
// A feature's keys are listed here too, and stay when the feature is removed: a config that asks for
// a limit which nothing enforces must stop Brine, and not just draw a warning.
import { limitSettings } from "./limits.ts";

/** The sections of the config that confine the tools or cap spending. */
export const SAFEGUARDS = ["sandbox", "budget"];

/** Keys of the config. Other programs write `disabled: true` where Brine has `enabled: false`. */
export const CONFIG_LIMITS = [
  ...["tools", "permissions", ...SAFEGUARDS, "allow_hosts", "only_read"],
  ...["daily_usd", "daily_tokens"],
  ...["limits", ...Object.keys(limitSettings.shape), "enabled", "disabled", "learn", "dm_scope"],
];

/** Keys of agents, personas and jobs. A file is refused if it has one that its kind does not support. */
export const DEFINITION_LIMITS = [
  ...["tools", "permissions", ...SAFEGUARDS, "max_turns", "max_concurrency", "dm_scope"],
  ...["enabled", "disabled", "one_off", "active_hours", "created_by", "deliver_to"],
];

/** Keys of skills and templates. In published skills, `tools` and `allowed-tools` limit nothing. */
export const PROMPT_LIMITS = ["disallowed-tools", "disable-model-invocation"];
