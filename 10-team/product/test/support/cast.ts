// A fake model that plays several agents, and tells them apart by their system prompts.
import { fakeApi } from "./fake-api.ts";

const speakerOf = (request) =>
  /^You are (\w+)/.exec(request.system[0].text)[1].toLowerCase().replace("pickle", "lead");

/** What a request's last message holds: mail, a tool's results, or typed words. */
function heardIn({ messages }) {
  const blocks = messages.at(-1).content.flatMap((block) => block.content ?? block);
  return blocks
    .map(({ text }) => text)
    .filter((text) => !text.startsWith("<time>"))
    .join("\n");
}

/**
 * `parts` has, for each name, a list of replies, or a function from what it has just heard to one.
 * Whoever has nothing to say says "ok". `heard(name)` is all that a speaker has been told.
 */
export async function castApi(parts) {
  const api = await fakeApi();
  api.otherwise = (request) => {
    const part = parts[speakerOf(request)];
    return (Array.isArray(part) ? part.shift() : part?.(heardIn(request), request)) ?? "ok";
  };
  const requestsOf = (name) => api.requests.filter((request) => speakerOf(request) === name);
  return Object.assign(api, {
    requestsOf,
    heard: (name) => requestsOf(name).map(heardIn).join("\n"),
  });
}
