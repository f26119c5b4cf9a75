// A call or question that waits for the owner. It is kept in the server's store, and not in the
// request's file, so that no edit to that file can change what is run.

import type { Header } from "../../../../src/core/entries.ts";
import type { Origin, Place } from "../../../../src/core/sender.ts";
import type { Offer } from "../../core/consent.ts";
import type { Request } from "./collection/index.ts";

export type Call = { id: string; name: string; input: unknown };

export interface Held {
  /** The id of its request. */
  request: string;
  from: Origin;
  session: Header;
  /** The working folder, in which the owner expects the call to run. */
  folder: string;
  expires: number;
  /** When the owner was asked, and the W3C trace context of the call that asked. */
  asked?: number;
  traceparent?: string;
  /** Absent for a question. */
  call?: Call;
  /** What the owner may allow beyond this call. */
  offer?: Offer;
  /** Set if the owner started the turn in a direct chat, which is then where they are asked. */
  ownChat?: Place;
  /** Set before the call starts, so that it is never started again after a crash. */
  started?: boolean;
}

/** True for the agent's own requests, and false for those that another program filed. */
export function isFromGate({ metadata }: Request): boolean {
  return metadata?.brine_gate === true;
}

/** As much of an id as a person has to type. */
export function shortId(id: string): string {
  return id.slice(-6);
}
