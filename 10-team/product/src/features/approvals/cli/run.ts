// Runs the subcommands of `brine approvals`.
import { ownerClock } from "../../../base/time/owner.ts";
import type { Options } from "../../../cli/arguments.ts";
import { readSections } from "../../../cli/sections.ts";
import { coreSettings } from "../../../config/config.ts";
import type { Terminal } from "../../../terminal/terminal.ts";
import type { Collection, Request } from "../collection/index.ts";
import { chosenFolder, manageCollections, open } from "./collections.ts";
import { type Context, printJson, printLines } from "./context.ts";
import { requestLine, requestPage } from "./describe.ts";
import type { Call, Flags } from "./flags.ts";
import { payloadFrom, requestFrom } from "./inputs.ts";

const POLL_MS = 1000;
/** A timer cannot be set for much over 24 days. */
const LONGEST_POLL_MS = 3_600_000;

export async function runApprovals(call: Call, options: Options, terminal: Terminal) {
  const { limits } = readSections({ limits: coreSettings.limits }, options, terminal).config;
  const { workspace, cwd, typedIn, now, sleep } = options;
  const { screen } = terminal;
  const showTime = ownerClock(options, terminal);
  const context = { workspace, cwd, typedIn, now, sleep, limits, screen, showTime };
  if (["list", "add", "use"].includes(call.name)) await manageCollections(call, context);
  else await useCollection(call, open(chosenFolder(call.flags, context), context), context);
  return 0;
}

async function useCollection({ name, args, flags }: Call, inbox: Collection, context: Context) {
  const named = () => inbox.resolve(args[0] ?? "");
  const print = (asJson: unknown, value: unknown, lines: () => string[]) =>
    asJson ? printJson(context, value) : printLines(context, lines());

  switch (name) {
    case "ask":
    case "message": {
      const own = name === "message" ? { kind: "message", source: "owner" } : {};
      const request = await inbox.ask(requestFrom({ ...flags, ...own }, context));
      return print(flags.json, request, () => [request.id]);
    }
    case "inbox": {
      const requests = await inbox.list(flags);
      if (requests.length === 0 && !flags.json) context.screen.note("There are none.");
      return print(flags.json, { requests }, () =>
        requests.map((each) => requestLine(each, context.showTime)),
      );
    }
    case "show": {
      const request = await named();
      return print(flags.json, request, () => [requestPage(request, context.showTime)]);
    }
    case "respond": {
      const payload = payloadFrom(flags, context);
      const request = await inbox.respond((await named()).id, payload, flags.responder || "owner");
      return print(flags.outJson, request, () => [`answered ${request.id}`]);
    }
    case "cancel": {
      const request = await inbox.cancel((await named()).id);
      return print(flags.json, request, () => [`cancelled ${request.id}`]);
    }
    case "response":
      return printJson(context, answerOf(await named()));
    case "wait":
      return printJson(context, answerOf(await settled(await named(), flags, inbox, context)));
    case "events":
      return printJson(context, { events: await inbox.events(flags) });
    case "watch":
      return await watch(flags, inbox, context);
    case "types": {
      const types = (await inbox.types()).sort((a, b) => a.name.localeCompare(b.name));
      return print(flags.json, { types }, () => types.map((type) => type.name));
    }
  }
}

function answerOf({ id, state, response }: Request) {
  if (response) return response.payload;
  if (state === "pending") throw new Error(`Request ${id} has no answer yet. Wait for it longer.`);
  if (state === "cancelled") throw new Error(`Request ${id} was cancelled. Ask again if need be.`);
  throw new Error(`Request ${id} is in conflict, so no answer counts. Fix that, or ask again.`);
}

/** The request once it is no longer pending, or as it is when the time is up. */
async function settled(first: Request, flags: Flags, inbox: Collection, context: Context) {
  const { poll = POLL_MS, timeout = Number.POSITIVE_INFINITY } = flags;
  const deadline = +context.now() + timeout;
  let request: Request | undefined = first;
  while (request?.state === "pending" && +context.now() < deadline) {
    await sleep(context, Math.min(poll, LONGEST_POLL_MS, deadline - +context.now()));
    request = await inbox.find(first.id);
    if (request) continue;
    // An editor that is saving the file may have emptied it for a moment.
    await sleep(context, POLL_MS);
    request = await inbox.find(first.id);
  }
  if (request) return request;
  throw new Error(`Request ${first.id} is gone, or can no longer be read. Ask again if need be.`);
}

async function watch({ after }: Flags, inbox: Collection, context: Context): Promise<never> {
  for (let last = after; ; await sleep(context, POLL_MS)) {
    for (const event of await inbox.events({ after: last, limit: Number.POSITIVE_INFINITY })) {
      printJson(context, event);
      last = event.id;
    }
  }
}

/** Needs no signal: Ctrl-C ends the process, and nothing is being written. */
function sleep(context: Context, milliseconds: number) {
  return context.sleep(Math.max(1, milliseconds), new AbortController().signal);
}
