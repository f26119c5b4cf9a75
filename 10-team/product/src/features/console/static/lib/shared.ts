// A value that lives outside any component, such as the token. Components that use it follow it.
import { useLayoutEffect, useState } from "preact/hooks";

export function shared<Value>(first: Value) {
  let value = first;
  const listeners = new Set<() => void>();

  function set(next: Value): void {
    value = next;
    for (const listener of [...listeners]) listener();
  }

  function watch(listener: () => void): () => void {
    listeners.add(listener);
    return () => listeners.delete(listener);
  }

  /** A hook: the component is drawn again whenever the value is set. */
  function use(): Value {
    const [, redraw] = useState({});
    useLayoutEffect(() => watch(() => redraw({})), []);
    return value;
  }

  return { get: () => value, set, watch, use };
}
