// How a feature refuses a call to the model because an allowance is used up.

export interface LimitReached {
  /** "message" is the allowance of calls for one message or run, and "day" the daily one. */
  allowance: "message" | "day";
  /** The person has already been asked whether to go on. */
  repeated?: boolean;
}

/** Its message is safe to show to anyone, including a plain user. */
export class LimitError extends Error {
  readonly limit: LimitReached;

  constructor(message: string, limit: LimitReached) {
    super(message);
    this.limit = limit;
  }
}
