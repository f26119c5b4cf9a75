// The choice of agent. Choosing another one starts a new session with the next message.
import { api, h, shared, useEffect, useLoad } from "../lib/index.ts";
import { link } from "./connection.ts";
import { status } from "./record.ts";

/** It is shown until the server's agent changes. It goes with one message only. */
const choice = shared<{ id: string; isSent: boolean } | undefined>(undefined);

let known: string | undefined;
status.watch(() => {
  const { agent } = status.get() ?? {};
  // News from the server must not undo what the person has just chosen.
  if (agent !== known && choice.get()?.isSent) choice.set(undefined);
  known = agent;
});

/** The agent to name in the message that is about to be sent, if any. */
export function takeChoice(): string | undefined {
  const { id, isSent } = choice.get() ?? {};
  if (!id || isSent) return undefined;
  choice.set(id === known ? undefined : { id, isSent: true });
  return id;
}

/** For a message that has come back to the box. */
export function chooseAgent(id: string): void {
  choice.set({ id, isSent: false });
}

export function AgentMenu() {
  const current = status.use()?.agent;
  const value = choice.use()?.id ?? current;
  const isUp = link.use().state === "up";
  const { data = [], reload } = useLoad("agents", () =>
    api.get<{ id: string; name?: string; error?: string }[]>("agents"),
  );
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
