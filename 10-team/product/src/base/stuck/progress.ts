// Judges from a turn's calls and their results whether the model is making progress.
import { hash } from "node:crypto";
import type { CallBlock } from "../../../../src/core/model.ts";
import type { Tool, ToolResult } from "../../../../src/core/tool.ts";

/** How many rounds back a call counts as a repeat. That finds cycles of up to five rounds. */
const REMEMBERED_ROUNDS = 10;
/** How many rounds of repeats stop a turn. A result is a repeat from its third appearance on. */
const REPEATS = { stop: 3, stopPolling: 20 };
/** Rounds in which every call fails, each in a new way. */
const FAILURES = { nudge: 6, stop: 10 };

const WAITS = /(^|[^a-z])(sleep|wait|watch)([^a-z]|$)/i;
const POLLS = /^check_background$|(^|_)(status|poll)(_|$)/i;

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
  add(call: CallBlock, result: ToolResult, tool?: Tool): Trouble["kind"] | undefined {
    const outcome = outcomeOf(call, result, tool);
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
    // After a wait, any result may have changed, so earlier rounds are forgotten.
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

  /** A test that fails in the same way after each new edit is not a repeat, since the edits are new. */
  #isRepeat(): boolean {
    const hadNewResult = this.#past.at(-1)?.some(({ seen }) => seen === 0);
    return !hadNewResult && this.#round.every(({ seen, waits }) => seen >= 2 && !waits);
  }

  #isFailure(): boolean {
    return this.#round.every(({ failed }) => failed);
  }
}

function outcomeOf(
  { name, input }: CallBlock,
  result: ToolResult,
  tool?: Tool,
): Omit<Outcome, "seen"> {
  const [first] = result.content;
  // A command that exits with 1, as grep does when it finds nothing, has still given an answer.
  const hasExited =
    name === "bash" && first?.type === "text" && /Exit code \d+\]?$/.test(first.text);
  const failed = Boolean(result.isError) && !hasExited;
  // To get the same error for another input is no progress either.
  const key = hash("sha256", JSON.stringify([name, failed || sorted(input), result.content]));
  const waits = WAITS.test(name === "bash" ? String(Object(input).command) : name);
  const polls = tool?.polls ?? POLLS.test(name);
  return { tool: name, key, failed, polls: !failed && polls, waits: !failed && waits };
}

function sorted(input: unknown): unknown {
  return Object.entries(Object(input)).sort(([first], [second]) => (first < second ? -1 : 1));
}
