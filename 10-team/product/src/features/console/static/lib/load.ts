// Gives a component data from the server, and keeps that data fresh.
import { type ComponentChildren, h } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "./api.ts";
import { Problem } from "./parts.ts";

const POLL_MS = 3000;

export interface Loaded<Data> {
  /** Undefined until it first arrives. It stays if a later load fails. */
  data?: Data;
  error?: string;
  reload(): Promise<void>;
}

/** Loads again whenever `key` changes. With `polls`, also every three seconds while the page is seen. */
export function useLoad<Data>(
  key: string,
  load: () => Promise<Data>,
  { polls = false } = {},
): Loaded<Data> {
  const [state, setState] = useState<{ key: string; data?: Data; error?: string }>();
  const latest = useRef({ load, number: 0, isLoading: false }).current;
  latest.load = load;

  async function reload(): Promise<void> {
    // An answer that a later load has overtaken is dropped.
    const number = ++latest.number;
    latest.isLoading = true;
    const outcome = await latest.load().then(
      (data) => ({ data, error: undefined }),
      (error) => ({ error: messageOf(error) }),
    );
    if (number !== latest.number) return;
    latest.isLoading = false;
    setState((old) => ({ ...(old?.key === key && old), key, ...outcome }));
  }

  useEffect(() => {
    void reload();
    if (!polls) return undefined;
    const poll = () => document.hidden || latest.isLoading || reload();
    const timer = setInterval(poll, POLL_MS);
    document.addEventListener("visibilitychange", poll);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", poll);
    };
  }, [key, polls]);

  return { ...(state?.key === key && state), reload };
}

/** What `draw` makes of the data, below the error if the last load failed. */
export function whenLoaded<Data>(
  { data, error, reload }: Loaded<Data>,
  draw: (data: Data) => ComponentChildren,
) {
  const again = h("button", { type: "button", onClick: reload }, "Try again");
  return [
    error ? h("div", { class: "failed-load" }, h(Problem, null, error), again) : null,
    data === undefined ? !error && h("p", { class: "muted loading" }, "Loading…") : draw(data),
  ];
}
