// Requests and replies between processes, carried by notices.

import type { Notices } from "../../server/peers.ts";

interface Envelope<Body> {
  id: string;
  body: Body;
}

export function serveRequests<Request, Reply>(
  notices: Notices,
  topic: string,
  handle: (request: Request) => Promise<Reply>,
  failed: (error: unknown) => void,
): void {
  notices.hear<Envelope<Request>>(topic, ({ id, body }) => {
    handle(body).then((reply) => notices.tell(`${topic}-reply`, { id, body: reply }), failed);
  });
}

/** Returns a function that sends a request, and waits for `expected` replies or the timeout. */
export function requester<Request, Reply>(notices: Notices, topic: string, timeoutMs: number) {
  const pending = new Map<string, (reply: Reply) => void>();
  notices.hear<Envelope<Reply>>(`${topic}-reply`, ({ id, body }) => pending.get(id)?.(body));

  return async (body: Request, expected: number): Promise<Reply[]> => {
    const id = crypto.randomUUID();
    const replies: Reply[] = [];
    const { promise, resolve } = Promise.withResolvers<void>();
    using _timer = setTimeout(resolve, timeoutMs);
    pending.set(id, (reply) => replies.push(reply) >= expected && resolve());
    notices.tell(topic, { id, body });
    await promise;
    pending.delete(id);
    return replies;
  };
}
