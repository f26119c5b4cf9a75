/** Sets an entry as the map's newest, and drops the oldest if the map then has more than `max`. */
export function setNewest<Value>(map: Map<string, Value>, key: string, value: Value, max: number) {
  map.delete(key);
  map.set(key, value);
  const [oldest = key] = map.keys();
  if (map.size > max) map.delete(oldest);
}
