// The choice of agent. Choosing another one starts a new session with the next message.
import { api, h, shared, useEffect, useLoad } from "../lib/index.ts";
import { link } from "./connection.ts";
import { record, status } from "./record.ts";

/** It goes with one message only, and is shown until the server has acted on that `message`. */
const choice = shared<{ id: string; message?: string } | undefined>(undefined);

function settle(): void {
  const { id, message } = choice.get() ?? {};
  const item = message && record.get()?.items.findLast((each) => each.id === message);
  if (!id || !item || item.kind !== "message") return;
  const { agent, turn } = status.get() ?? {};
  if (item.state === "dropped") chooseAgent(id);
  else if (item.state === "taken" && (agent === id || !turn)) choice.set(undefined);
}
record.watch(settle);
status.watch(settle);

/** The agent to name in the message with this id, if any. */
export function takeChoice(message: string): string | undefined {
  const chosen = choice.get();
  if (!chosen || chosen.message) return undefined;
  choice.set({ id: chosen.id, message });
  return chosen.id;
}

export function chooseAgent(id: string): void {
  choice.set({ id });
}

export function AgentMenu() {
  const current = status.use()?.agent;
  const value = choice.use()?.id ?? current;
  const isUp = link.use().state === "up";
  const { data = [], reload } = useLoad("agents", () =>
    api.get<{ id: string; name?: string; error?: string }[]>("agents"),
  );
  // An agent may have been added meanwhile.
  useEffect(() => void (isUp && reload()), [isUp, current]);

  const agents = data.filter(({ error }) => !error);
  if (value && !agents.some(({ id }) => id === value)) agents.push({ id: value });
  return h(
    "select",
    {
      "aria-label": "Agent",
      title: "Another agent starts a new session",
      value,
      onChange: ({ currentTarget }: Event) => chooseAgent(Object(currentTarget).value),
    },
    agents.map(({ id, name }) => h("option", { key: id, value: id }, name ?? id)),
  );
}
