// The settings that restrict what an agent may do or spend. A mistake in one is an error.
import { limitSettings } from "./limits.ts";

/** Keys of the config. `disabled` is what other programs write for an MCP server. */
export const CONFIG_LIMITS = [
  ...["tools", "permissions", "sandbox", "allow_hosts", "budget", "daily_usd", "daily_tokens"],
  ...["limits", ...Object.keys(limitSettings.shape), "enabled", "disabled", "learn", "dm_scope"],
];

/** Keys of agents, personas and jobs. A file that has one which its kind does not take is refused. */
export const DEFINITION_LIMITS = [
  ...["tools", "permissions", "sandbox", "budget", "max_turns", "max_concurrency", "dm_scope"],
  ...["enabled", "disabled", "one_off", "active_hours", "created_by", "deliver_to"],
];

/** Keys of skills and templates. In published skills, `tools` and `allowed-tools` limit nothing. */
export const PROMPT_LIMITS = ["disallowed-tools", "disable-model-invocation"];
