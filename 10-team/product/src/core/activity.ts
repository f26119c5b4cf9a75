// Something that runs outside any turn, such as an approved call or a command in the background.
import type { Origin } from "../../../src/core/sender.ts";

export interface Activity {
  /** Stable between listings, and short enough to type. */
  id: string;
  /** One line, for a person. */
  what: string;
  /** On whose behalf it runs. */
  from: Origin;
  stop(): Promise<void>;
}
