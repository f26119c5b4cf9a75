// Asks for the id of the Anthropic workspace, which a key needs if it is not scoped to one.
import { askText, type Interview } from "./questions.ts";

export const WORKSPACE_VARIABLE = "ANTHROPIC_WORKSPACE_ID";

const WHERE = "The Claude Console shows it under Settings, Workspaces.";

/** Returns whether the answer differs from the present id. */
export async function askWorkspace({ ask, draft }: Interview, given?: string): Promise<boolean> {
  const present = draft.env()[WORKSPACE_VARIABLE]?.trim();
  const isNone = (answer: string) => answer.toLowerCase() === "none";
  const question = {
    message: "Anthropic workspace id, if the key is not scoped to one",
    source: "--anthropic-workspace",
    offered: present ?? "none",
    faultIn(answer: string) {
      if (answer === present || isNone(answer) || /^wrkspc_\w+$/.test(answer)) return undefined;
      return `A workspace id starts with wrkspc_, or is none. ${WHERE}`;
    },
  };
  const answer = await askText(ask, question, given);
  const id = isNone(answer) ? undefined : answer;
  if (id !== present || (id && given)) draft.variables[WORKSPACE_VARIABLE] = id ?? "";
  else draft.keep(WORKSPACE_VARIABLE);
  return id !== present;
}
