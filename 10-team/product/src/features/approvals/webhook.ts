// Posts each new request to an address, such as that of a service which notifies a phone.

import { unescape as decoded } from "node:querystring";
import { backoff } from "../../lib/clock.ts";
import { rootCause } from "../../lib/errors.ts";
import type { Request } from "./collection/index.ts";
import type { Requests } from "./requests.ts";
import type { ApprovalsApp } from "./settings.ts";
import { howToAnswer } from "./wording.ts";

const TIMEOUT_MS = 10_000;

export type Webhook = ReturnType<typeof webhook>;

export function webhook({ config, store, now, warn }: ApprovalsApp, { collection }: Requests) {
  const calls = store.queue<{ request: string; tries: number }>("webhook");

  /** False if there is no webhook. */
  async function add({ id }: Request): Promise<boolean> {
    if (!config.approvals.webhook) return false;
    await calls.add({ id: `approval:${id}:webhook`, lane: id, data: { request: id, tries: 0 } });
    return true;
  }

  /** The call being made. It is kept for the next tick if it cannot be requeued, as on a full disk. */
  let taken: Awaited<ReturnType<typeof calls.take>>;

  /** A call is tried again for as long as its request is open. */
  async function tick(signal: AbortSignal): Promise<void> {
    const noWait = AbortSignal.abort();
    while (!signal.aborted) {
      taken ??= await calls.take(noWait);
      const job = taken;
      if (!job) return;
      try {
        const request = await collection.find(job.data.request);
        if (request?.state === "pending") await send(request, signal);
        await calls.finish(job);
      } catch (error) {
        if (!signal.aborted) warn(`approvals.webhook will be tried again: ${rootCause(error)}.`);
        await calls.save(job, now().getTime() + backoff(++job.data.tries));
      }
      taken = undefined;
    }
  }

  /** The request's body is not sent: it may hold a command or a file, and the address may be public. */
  async function send(request: Request, signal: AbortSignal): Promise<void> {
    const given = config.approvals.webhook;
    if (!given) return;
    const { url, format, token } =
      typeof given === "string" ? { url: given, format: "json", token: "" } : given;
    const { id, title, message, source, kind, priority, created_at, due_at } = request;
    const text = [title, message, howToAnswer(request)].filter(Boolean).join("\n");
    const fields = { id, title, message, source, kind, priority, created_at, due_at, text };
    // fetch refuses a URL with credentials, in an error that quotes the password. Send them as a
    // header.
    const { origin, pathname, search, username, password } = new URL(url);
    const login = Buffer.from(decoded(`${username}:${password}`)).toString("base64");
    const response = await fetch(`${origin}${pathname}${search}`, {
      method: "POST",
      headers: {
        "content-type": format === "json" ? "application/json" : "text/plain; charset=utf-8",
        ...((username || password) && { authorization: `Basic ${login}` }),
        ...(token && { authorization: `Bearer ${token}` }),
      },
      body: format === "json" ? JSON.stringify({ type: "request.created", ...fields }) : text,
      redirect: "manual",
      signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
    });
    await response.body?.cancel();
    if (!response.ok) throw new Error(`it answered ${response.status}`);
  }

  return { add, tick };
}
