// What every check reports.

export interface Fault {
  /** Relative to the root. */
  file: string;
  line?: number;
  cause: string;
  fix: string;
}
