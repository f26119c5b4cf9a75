// Consent for more than one call. base/permissions builds the `Offer`, and a front end shows it.
import type { Role } from "../../../src/core/sender.ts";

/** How long the consent lasts. */
export type Scope = "chat" | "always";

/** Lets one session and its helpers use a tool without asking. */
export interface Grant {
  session: string;
  /** The session's chat, for display. */
  source: string;
  tool: string;
  /** The role of whoever was asking. A less trusted person cannot use the grant. */
  role: Role;
  /** The kind of concern that the call had, and the `ask` rule that it matched. */
  concern?: string;
  rule?: string;
}

/** One version of a scheduled job. An edited job, or a later one with its id, has another stamp. */
export interface JobStamp {
  id: string;
  stamp: string;
}

export interface Offer {
  /** Why this call needs consent, if its tool does not always. */
  reason?: string;
  /** What "for this chat" gives. */
  grant: Grant;
  /** What "always" saves. With none, that is not offered. */
  rules: string[];
  /** The rules are for this job alone. */
  job?: JobStamp;
}
