// The kinds of question that several parts of the set-up ask.
import { type Asker, checked, type TextQuestion } from "./asker.ts";
import type { Draft } from "./draft.ts";
import { canBeSaved } from "./env-file.ts";

export interface Interview {
  ask: Asker;
  draft: Draft;
}

interface Secret {
  label: string;
  /** Its key in the config, and the variable that holds it unless that key names another. */
  path: string;
  variable: string;
  /** Brine reads the variable by itself, so the config need not name it. */
  implied?: boolean;
  /** If set, the secret may be left out, and this is shown as a hint. */
  optional?: string;
  /** The answer, if it came from a flag, and the name of that flag. */
  given?: string;
  flag?: string;
}

export async function askSecret({ ask, draft }: Interview, secret: Secret): Promise<void> {
  const { label, path, optional, given, flag } = secret;
  const variable = draft.variableAt(path) ?? secret.variable;
  const inConfig = draft.get(path);
  const present = inConfig ?? draft.env()[variable];
  const hint = present ? "Enter keeps the present one" : optional;
  const question: TextQuestion = {
    message: hint ? `${label} (${hint})` : label,
    source: flag ?? `the variable ${variable}`,
    faultIn(answer) {
      if (answer === "") return hint && given === undefined ? undefined : `${label} is needed.`;
      return canBeSaved(answer) ? undefined : `${label} cannot hold a space or an odd character.`;
    },
  };
  const answer = given === undefined ? await ask.secret(question) : checked(given, question);

  if (answer) draft.variables[variable] = answer;
  else if (inConfig && !draft.variableAt(path)) return;
  draft.keep(variable);
  const isImplied = secret.implied && variable === secret.variable;
  if (!isImplied) draft.set(path, `\${${variable}}`);
  else if (!draft.variableAt(path) || !draft.get(path)) draft.set(path, undefined);
}

export async function askText(ask: Asker, question: TextQuestion, given: string | undefined) {
  return given === undefined ? await ask.text(question) : checked(given, question);
}

export function faultInAddress(answer: string): string | undefined {
  const url = URL.parse(answer);
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return undefined;
  return "The address must be an http:// or https:// URL, with no password.";
}
