// A view of an object that may be replaced, as the config is by /reload.

const sources = new WeakMap<object, () => object>();

/** The object that a view shows at this moment. Its identity tells whether it has been replaced. */
export function snapshotOf<Value extends object>(view: Value): Value {
  return (sources.get(view)?.() ?? view) as Value;
}

/** Each use of the result reads the object that `current` returns at that moment. */
export function live<Value extends object>(current: () => Value): Value {
  const view = new Proxy({} as Value, {
    get: (_, key) => Reflect.get(current(), key),
    has: (_, key) => Reflect.has(current(), key),
    ownKeys: () => Reflect.ownKeys(current()),
    getOwnPropertyDescriptor: (_, key) => Reflect.getOwnPropertyDescriptor(current(), key),
    set: (_, key, value) => Reflect.set(current(), key, value),
    deleteProperty: (_, key) => Reflect.deleteProperty(current(), key),
  });
  sources.set(view, current);
  return view;
}
