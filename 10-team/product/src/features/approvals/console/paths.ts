// Addresses within one collection.

/** The agent's own. */
export const OWN = "default";

export function inCollection(collection: string, path: string): string {
  return collection === OWN ? path : `${path}?${new URLSearchParams({ collection })}`;
}

export const cardPathOf = (id: string) => `approvals/cards/${encodeURIComponent(id)}`;
export const requestPathOf = (id: string) => `api/v1/requests/${encodeURIComponent(id)}`;
