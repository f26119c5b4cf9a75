// Asks for the workspace's time zone.
import { describeError } from "../../lib/errors.ts";
import { parseZone, zoneNamed } from "../../lib/zone-names.ts";
import type { TextQuestion } from "./asker.ts";
import { askText, type Interview } from "./questions.ts";

export async function askTimezone({ ask, draft }: Interview, given?: string): Promise<void> {
  // A script often runs on a server, whose zone says nothing of where its owner is.
  if (!ask.isPerson && given === undefined) return;
  const machine = zoneNamed(Intl.DateTimeFormat().resolvedOptions().timeZone ?? "");
  const question: TextQuestion = {
    message: "Your time zone, such as Europe/Berlin",
    source: "--timezone",
    offered: draft.get("timezone") ?? machine,
    faultIn(answer) {
      try {
        parseZone(answer);
        return undefined;
      } catch (error) {
        return describeError(error);
      }
    },
  };
  draft.set("timezone", parseZone(await askText(ask, question, given)));
}
