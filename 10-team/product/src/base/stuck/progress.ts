// Judges from a turn's calls and their results whether the model is getting anywhere.
import { hash } from "node:crypto";
import type { CallBlock } from "../../../../src/core/model.ts";
import type { ToolResult } from "../../../../src/core/tool.ts";

/** How many rounds back a call counts as a repeat. That finds cycles of up to five rounds. */
const REMEMBERED_ROUNDS = 10;
/** Rounds that repeat, counted from the first that is a third time. */
const REPEATS = { stop: 3, stopPolling: 20 };
/** Rounds in which every call fails, each in a new way. */
const FAILURES = { nudge: 6, stop: 10 };

const WAITS = /(^|[^a-z])(sleep|wait|watch)([^a-z]|$)/i;
const POLLS = /^(check_background|team_read_inbox)$|(^|_)(status|poll)(_|$)/i;

interface Outcome {
  tool: string;
  /** Equal for two calls with the same tool, input and result. For failures, the input is ignored. */
  key: string;
  /** How many earlier rounds had it. */
  seen: number;
  failed: boolean;
  polls: boolean;
  waits: boolean;
}

export interface Trouble {
  kind: "repeats" | "fails";
  tools: string[];
}

export class Progress {
  #past: Outcome[][] = [];
  #round: Outcome[] = [];
  #repeats = 0;
  #failures = 0;

  /** Records a call. Returns what the model should be warned of, if anything. */
  add(call: CallBlock, result: ToolResult): Trouble["kind"] | undefined {
    const outcome = outcomeOf(call, result);
    const seen = this.#past.filter((round) => round.some(({ key }) => key === outcome.key)).length;
    this.#round.push({ ...outcome, seen });
    if (this.#isRepeat()) return "repeats";
    return this.#isFailure() && this.#failures + 1 >= FAILURES.nudge ? "fails" : undefined;
  }

  /** Returns why the turn should stop, if it should. */
  endRound(): Trouble | undefined {
    const round = this.#round;
    if (round.length === 0) return undefined;
    this.#repeats = this.#isRepeat() ? this.#repeats + 1 : 0;
    this.#failures = this.#isFailure() ? this.#failures + 1 : 0;
    // After a wait, it is fair to look at everything again.
    const hasWaited = round.some(({ waits }) => waits);
    this.#past = hasWaited ? [] : [...this.#past, round].slice(-REMEMBERED_ROUNDS);
    this.#round = [];

    const most = round.every(({ polls }) => polls) ? REPEATS.stopPolling : REPEATS.stop;
    if (this.#repeats < most && this.#failures < FAILURES.stop) return undefined;
    const tools = new Set(
      this.#past.slice(-REPEATS.stop).flatMap((each) => each.map(({ tool }) => tool)),
    );
    return { kind: this.#repeats >= most ? "repeats" : "fails", tools: [...tools] };
  }

  /** A test that fails in the same way after each new edit is no repeat: the edits are news. */
  #isRepeat(): boolean {
    const hadNews = this.#past.at(-1)?.some(({ seen }) => seen === 0);
    return !hadNews && this.#round.every(({ seen, waits }) => seen >= 2 && !waits);
  }

  #isFailure(): boolean {
    return this.#round.every(({ failed }) => failed);
  }
}

function outcomeOf({ name, input }: CallBlock, result: ToolResult): Omit<Outcome, "seen"> {
  const [first] = result.content;
  // A command that exits with 1, as grep does when it finds nothing, has still given an answer.
  const hasExited =
    name === "bash" && first?.type === "text" && /Exit code \d+\]?$/.test(first.text);
  const failed = Boolean(result.isError) && !hasExited;
  // To get the same error for another input is no progress either.
  const key = hash("sha256", JSON.stringify([name, failed || sorted(input), result.content]));
  const waits = WAITS.test(name === "bash" ? String(Object(input).command) : name);
  return { tool: name, key, failed, polls: !failed && POLLS.test(name), waits: !failed && waits };
}

function sorted(input: unknown): unknown {
  return Object.entries(Object(input)).sort(([first], [second]) => (first < second ? -1 : 1));
}
