// How anything in Brine asks the person, without knowing which front end they are using.

export interface Ui {
  /** The index of the chosen option, or undefined if the person chose none. */
  select(question: string, options: string[], signal?: AbortSignal): Promise<number | undefined>;
  /** The same, for a list so long that the person may want to search it. */
  pick(question: string, options: string[]): Promise<number | undefined>;
  /** A line of text, or undefined if the person gave none. */
  input(question: string, signal?: AbortSignal, placeholder?: string): Promise<string | undefined>;
  /** For a front end that has a dialog of its own for yes or no. */
  confirm?(title: string, message: string, signal?: AbortSignal): Promise<boolean>;
}
