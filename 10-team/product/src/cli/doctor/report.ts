// Shows findings: as lines, each as soon as it is known, or as one JSON object at the end.
import { INTERRUPTED } from "../../lib/errors.ts";
import { jsonForTerminal } from "../../lib/json.ts";
import { redact } from "../../lib/secrets.ts";
import { count } from "../../lib/text.ts";
import type { Screen } from "../../terminal/screen.ts";
import type { Finding } from "./checks.ts";

const NAME_WIDTH = "extensions".length;

export type Report = ReturnType<typeof createReport>;

export function createReport(screen: Screen, secrets: () => string[], asJson: boolean) {
  const checks: Finding[] = [];

  function add(findings: Finding[]): void {
    const hidden = secrets();
    for (const finding of findings) {
      // People paste reports into bug trackers, so secrets are masked.
      const safe = { ...finding, message: redact(finding.message, hidden) };
      checks.push(safe);
      if (!asJson) screen.write(describeFinding(safe));
    }
  }

  /** With --json, shows a message on stderr at once, since the JSON is printed only at the end. */
  function announce(message: string): void {
    if (asJson) screen.note(message);
  }

  /** Returns the exit code. */
  function end(wasInterrupted: boolean): number {
    const ok = !wasInterrupted && checks.every(({ status }) => status !== "fault");
    screen.write(asJson ? `${jsonForTerminal({ ok, checks })}\n` : `\n${countFindings(checks)}\n`);
    if (!wasInterrupted) return ok ? 0 : 1;
    screen.note("Stopped. The other checks were not run.");
    return INTERRUPTED;
  }

  return { add, announce, end };
}

function describeFinding({ status, check, message, fix }: Finding): string {
  const start = `${(status === "fault" ? "FAULT" : status).padEnd(7)}  ${check.padEnd(NAME_WIDTH)}  `;
  const text = fix ? `${message}\nFix: ${fix}` : message;
  return `${start}${text.replaceAll("\n", `\n${" ".repeat(start.length)}`)}\n`;
}

function countFindings(findings: Finding[]): string {
  const total = (status: string) => findings.filter((each) => each.status === status).length;
  return `${["fault", "warning"].map((status) => count(total(status), status)).join(", ")}.`;
}
