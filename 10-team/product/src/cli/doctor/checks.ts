// What a check is, and how a list of them is run.
import { describeError } from "../../lib/errors.ts";
import { count } from "../../lib/text.ts";

export interface Finding {
  check: string;
  /** Only a fault makes `doctor` fail. A note is information, with nothing to fix. */
  status: "ok" | "note" | "warning" | "fault";
  message: string;
  fix?: string;
}

/** How a check reports its findings. */
export interface Say {
  ok(message: string): void;
  note(message: string): void;
  warning(message: string, fix?: string): void;
  fault(message: string, fix?: string): void;
}

export interface Check {
  name: string;
  /** The default fix, for a warning or a fault that gives none. */
  fix: string;
  /** An error that it throws is reported as a fault. */
  run(say: Say): void | Promise<void>;
}

/** What a check of `doctor --live` is given. */
export interface Live {
  signal: AbortSignal;
  /** `unasked` is the answer when there is nobody to ask. */
  consents(question: string, unasked?: boolean): Promise<boolean>;
}

export async function runChecks(checks: Check[]): Promise<Finding[]> {
  const findings = new Map<string, Finding>();
  for (const { name: check, fix: usual, run } of checks) {
    function add(status: Finding["status"], message: string, fix?: string): void {
      // Several checks may read the same file, so each problem is reported only once.
      const key = status === "ok" ? `${check} ${message}` : message;
      if (!findings.has(key)) findings.set(key, { check, status, message, fix });
    }
    const say: Say = {
      ok: (message) => add("ok", message),
      note: (message) => add("note", message),
      warning: (message, fix = usual) => add("warning", message, fix),
      fault: (message, fix = usual) => add("fault", message, fix),
    };
    try {
      await run(say);
    } catch (error) {
      say.fault(describeError(error));
    }
  }
  return [...findings.values()];
}

/** `2 skills: git, notes`, with a long list cut short. */
export function listOf(names: string[], noun: string): string {
  if (names.length === 0) return `No ${noun}s`;
  const shown = names.length > 10 ? [...names.slice(0, 10), "…"] : names;
  return `${count(names.length, noun)}: ${shown.join(", ")}`;
}
