// How many requests wait in each collection. The navigation shows their sum.
import { api, Count, h, shared, useLoad } from "brine/console";
import type { Waiting } from "../shapes.ts";

export const counts = shared<Waiting>([]);

export async function refreshCounts(): Promise<void> {
  counts.set(await api.get<Waiting>("approvals/counts"));
}

export function WaitingCount() {
  useLoad("counts", refreshCounts, { polls: true });
  const value = counts.use().reduce((sum, { count }) => sum + count, 0);
  return h(Count, { value, label: "waiting" });
}
