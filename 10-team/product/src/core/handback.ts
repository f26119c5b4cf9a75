// Some servers attach reasoning or signatures to a reply, and want them back in later requests.
// They are stored with the reply as its `handback`, and go to no other server.
import { hash } from "node:crypto";
import * as z from "zod";
import type { Llm, RequestMessage } from "../../../src/core/model.ts";
import { providerOf } from "./providers.ts";

const fields = z.record(z.string(), z.unknown());

/** Holds no copy of the reply's text or calls, so an extension's edits to those take effect. */
export const handbackShape = z.object({
  /** The server that it came from, as `serverId` names it. */
  server: z.string(),
  /** Responses API: the output items in order, with messages and calls emptied. */
  items: z.array(fields).optional(),
  /** Chat completions: extra fields of the message, and of each of its calls. */
  message: fields.optional(),
  calls: z.array(fields).optional(),
  /** Chat completions: thinking that came inside the content, as tagged text or as a part. */
  inline: z.union([z.string(), fields]).optional(),
});
export type Handback = z.infer<typeof handbackShape>;

/** A symbol, so that JSON leaves it out: a provider cannot send it by accident. */
const HANDBACK = Symbol("handback");
type Carrier = RequestMessage & { [HANDBACK]?: Handback };

/** A hash, since an address can hold a secret. Behind a router, each model is a server of its own. */
export function serverId({ wanted, api_base = "", model }: Llm): string {
  const parts = [wanted, api_base.replace(/\/+$/, ""), providerOf(wanted).router ? model : ""];
  return hash("sha256", JSON.stringify(parts)).slice(0, 16);
}

export function withHandback(message: RequestMessage, handback: Handback | undefined): Carrier {
  const { [HANDBACK]: _, ...bare }: Carrier = message;
  return handback ? { ...bare, [HANDBACK]: handback } : bare;
}

/** The message's handback, if it came from the server that `llm` names. */
export function handbackFor(message: Carrier, llm: Llm): Handback | undefined {
  const handback = message[HANDBACK];
  return handback && handback.server === serverId(llm) ? handback : undefined;
}
