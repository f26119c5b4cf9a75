// Runs commands through the whole program, in the real sandbox or without it.
import { call } from "../../../../test/support/fake-api.ts";
import { folder, put } from "../../../../test/support/files.ts";
import { useTools } from "../../../../test/support/tools.ts";

/** `sandbox` is the setting, as it would be typed. Each command is a call of its own. */
export function runWith(sandbox, commands, { workspace = folder(), env, ...options } = {}) {
  put(workspace, { "config.user.yaml": `sandbox: ${sandbox}` });
  const calls = [commands].flat().map((command) => call("bash", { command }));
  return useTools(calls, {
    ...options,
    workspace,
    args: ["--yes"],
    env: { HOME: folder(), ...env },
  });
}
