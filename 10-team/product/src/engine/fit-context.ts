// Lets features change what the model is sent of a session, while the session stays as it was stored.
import type { Item } from "../../../src/core/context.ts";
import type { Asker } from "../core/reach.ts";

export type FitContext = (context: Item[]) => Item[];

declare module "../../../src/core/feature.ts" {
  interface Feature {
    /** Called for each request. Return the same for the same entries, or the prompt cache is lost. */
    fitContext?(context: Item[], asker: Asker): Item[];
  }
}

declare module "../../../src/core/loop.ts" {
  interface Turn {
    fitContext: FitContext;
  }
}

type Hook = (context: Item[], asker: Asker) => Item[];

export function contextFitter(hooks: readonly Hook[], asker: Asker): FitContext {
  return (context) => hooks.reduce((fitted, fit) => fit(fitted, asker), context);
}
