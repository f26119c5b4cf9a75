// What a step's `exercise/exercise.ts` exports. docs/steps-tool.md says how to write one.

export interface Exercise {
  /** Three to six, in the order in which the learner writes them. */
  stages: Stage[];
  /** What to type after `exercise` to try the finished work, if not `chat`. Such as "server --chat". */
  tryIt?: string;
}

export interface Stage {
  /** Also the name of its `describe` block in `exercise/stages.test.ts`. */
  title: string;
  /**
   * The functions to write, by file: `{ "src/core/loop.ts": ["runTurn"] }`. Where a name is not
   * unique, put what encloses it first: "read.run". A returned function is "outer.return". A later
   * stage may list a function again, to extend it.
   */
  write: Record<string, string[]>;
  /** One sentence that says what is wanted. */
  want: string;
  /** What the tests rely on, and what there is to build on. Always shown. */
  details?: string[];
  /** From a nudge to nearly the answer. Each `--hint` shows one more. */
  hints: string[];
  /** Usual wrong answers, each of which this stage's tests must catch. */
  mistakes?: Mistake[];
}

export interface Mistake {
  name: string;
  /** Turns the solution into the mistake. Each `find` must occur once in the stage's files. */
  edits: [find: string, replace: string][];
}
