// Copies into the process's environment the variables in .env that Node or the terminal reads there.
import { readFileSync } from "node:fs";
import { type Env, loadEnv } from "../../lib/env.ts";
import { describeError } from "../../lib/errors.ts";
import { resolvePath } from "../../lib/paths.ts";

/** Child processes may inherit these, so none may be a secret. */
export const FOR_PROCESS = [
  ...["TZ", "NODE_EXTRA_CA_CERTS", "NO_COLOR", "COLORTERM", "EDITOR", "VISUAL", "BRINE_DEBUG"],
];

/** For the command only. A program that embeds Brine keeps its own environment. */
export function applyEnvFile(
  { workspace, envFiles }: { workspace: string; envFiles: string[] },
  real: Env,
  warn: (text: string) => void,
): void {
  const [file = ""] = envFiles;
  const saved = variablesIn(file);
  for (const name of FOR_PROCESS) {
    const value = saved[name];
    if (!value || real[name]) continue;
    try {
      if (name === "TZ") real.TZ = useZone(value);
      else if (name === "NODE_EXTRA_CA_CERTS")
        real[name] = trustCertificates(resolvePath(workspace, value));
      else real[name] = value;
    } catch (error) {
      warn(`${name} in ${file} is not used. ${describeError(error)}`);
    }
  }
}

function useZone(typed: string): string {
  const zone = zoneNamed(typed);
  if (!zone) throw new Error(`"${typed}" is not a time zone. Write one such as Europe/Lisbon.`);
  // Node changes its zone when this is assigned.
  process.env.TZ = zone;
  return zone;
}

/** The zone's name in the letter case that TZ needs. Undefined for an offset such as +08:00. */
export function zoneNamed(typed: string): string | undefined {
  try {
    const { timeZone } = new Intl.DateTimeFormat("en", { timeZone: typed }).resolvedOptions();
    if (/^[+-]/.test(timeZone)) return undefined;
    return timeZone.toLowerCase() === typed.toLowerCase() ? timeZone : typed;
  } catch {
    return undefined;
  }
}

function trustCertificates(file: string): string {
  const tls = process.getBuiltinModule("node:tls");
  const pem = readFileSync(file, "utf8");
  if (!pem.includes("-----BEGIN CERTIFICATE-----"))
    throw new Error(`${file} is not in PEM format.`);
  tls.setDefaultCACertificates([...tls.getCACertificates(), pem]);
  return file;
}

/** Ignores a file that cannot be read, since `readSettings` reports it. */
export function variablesIn(file: string): Env {
  try {
    return loadEnv({}, [file], () => {});
  } catch {
    return {};
  }
}
