// Receives the OAuth redirect: from a browser on this machine, or as a URL that the user pastes.

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { NAME } from "../../lib/name.ts";
import type { Terminal } from "../../terminal/terminal.ts";

const PATH = "/callback";
const TIMEOUT_MINUTES = 10;

export async function awaitRedirect(
  port: number,
  state: string,
  terminal: Terminal,
  maxBytes: number,
) {
  const arrived = Promise.withResolvers<URLSearchParams>();
  const done = new AbortController();

  /** Returns false if the URL's `state` is not this login's. */
  function accept(address: string): boolean {
    const answer = URL.parse(address.trim(), "http://127.0.0.1")?.searchParams;
    if (answer?.get("state") !== state) return false;
    arrived.resolve(answer);
    return true;
  }

  const server = createServer(({ url = "" }, response) => {
    const isOurs = accept(url);
    response.writeHead(isOurs ? 200 : 400, { "content-type": "text/plain", connection: "close" });
    response.end(isOurs ? `You can close this tab, and go back to ${NAME}.` : "Not this login.");
  });
  await once(server.listen(port, "127.0.0.1"), "listening");

  async function readPasted(): Promise<void> {
    let question =
      "If the browser is on another machine, its last page will not load. Paste that page's address here.";
    while (!done.signal.aborted) {
      if (!terminal.ui) terminal.screen.note(question);
      const typed = await (terminal.ui?.input(question, done.signal) ??
        terminal.readMessage(maxBytes));
      if (typed === undefined || accept(typed)) return;
      question = `That is not the address. Paste all of the one that has ${PATH}? in it.`;
    }
  }

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${PATH}`,
    /** Shows the login page's URL, and returns the query string of the redirect. */
    async visit(page: URL): Promise<URLSearchParams> {
      terminal.screen.write(`Open this address in a browser, and log in:\n\n${page.href}\n\n`);
      const giveUp = (why: string) => arrived.reject(new Error(why));
      const late = `nobody logged in within ${TIMEOUT_MINUTES} minutes.`;
      const timer = setTimeout(giveUp, TIMEOUT_MINUTES * 60_000, late);
      const waiting = terminal.untilInterrupted((signal) => {
        signal.addEventListener("abort", () => giveUp("it was cancelled."));
        readPasted().catch(arrived.reject);
        return arrived.promise;
      });
      return await waiting.finally(() => {
        clearTimeout(timer);
        done.abort();
      });
    },
    async [Symbol.asyncDispose]() {
      server.close().closeAllConnections();
    },
  };
}
