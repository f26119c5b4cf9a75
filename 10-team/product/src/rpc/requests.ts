// Answers one line of the protocol. A bad line gets an error response, and the session continues.

import * as z from "zod";
import { describeError } from "../lib/errors.ts";
import { isMap, parseJson } from "../lib/json.ts";
import { NAME } from "../lib/name.ts";
import { unknownName } from "../lib/nearest.ts";
import { excerpt } from "../lib/text.ts";
import type { AgentSession, PromptOptions } from "../sdk/types.ts";
import { commandsOf, LACKING, taking } from "./commands.ts";
import type { Wire } from "./wire.ts";

const image = z.object({ type: z.literal("image"), data: z.string(), mimeType: z.string() });
const said = {
  message: z.string(),
  images: z.array(image).optional(),
  streamingBehavior: z.enum(["steer", "followUp"]).optional(),
};

/** The commands that send a message, and what becomes of it when the agent is busy. */
const SENDING = new Map<string, PromptOptions["streamingBehavior"]>([
  ["prompt", undefined],
  ["steer", "steer"],
  ["follow_up", "followUp"],
]);

/** These may wait for the model or for an answer from the client, so later lines do not wait for them. */
const SLOW = [...SENDING.keys(), "abort", "compact"];
/** Later lines wait for these, unless an extension has a question first. */
const MOVING = ["new_session", "switch_session", "fork", "clone"];

export function requests(session: AgentSession, wire: Wire) {
  const commands = new Map(Object.entries(commandsOf(session)));
  const underWay = new Set<Promise<void>>();

  async function perform(type: string, request: unknown, reply: (data: unknown) => void) {
    if (SENDING.has(type)) {
      const send = taking(said, ({ message, images, streamingBehavior }) =>
        session.prompt(message, {
          images,
          streamingBehavior: SENDING.get(type) ?? streamingBehavior,
          preflightResult: (disposition) => reply({ disposition }),
        }),
      );
      return void (await send(request));
    }
    if (LACKING.has(type)) throw new Error(`${NAME} has no ${type} command. ${LACKING.get(type)}`);
    const handler = commands.get(type);
    if (!handler)
      throw new Error(unknownName("command", type, [...SENDING.keys(), ...commands.keys()]));
    reply(await handler(request));
  }

  async function respond(request: Record<string, unknown>, command: string): Promise<void> {
    let replied = false;
    try {
      await perform(command, request, (data) => {
        wire.write({ id: idOf(request), type: "response", command, success: true, data });
        replied = true;
      });
    } catch (error) {
      if (!replied) refuse(describeError(error), command, request);
    }
  }

  function refuse(error: string, command = "parse", request?: unknown): void {
    wire.write({ id: idOf(request), type: "response", command, success: false, error });
  }

  async function answer(line: string): Promise<void> {
    const request = parseJson(line);
    if (!isMap(request) || typeof request.type !== "string") {
      const problem = request === undefined ? "is not JSON" : 'has no "type"';
      const advice = 'Send one object to a line, such as {"type":"get_state"}.';
      return refuse(`That line ${problem}. ${advice}`, "parse", request);
    }
    if (request.type === "extension_ui_response") return wire.answered(request);

    const response = respond(request, excerpt(request.type, 80));
    if (MOVING.includes(request.type)) await Promise.race([response, wire.asking()]);
    else if (!SLOW.includes(request.type)) return await response;
    underWay.add(response);
    void response.then(() => underWay.delete(response));
  }

  return { answer, refuse, finished: () => Promise.all(underWay) };
}

function idOf(request: unknown): string | number | undefined {
  const { id } = Object(request);
  return typeof id === "string" || typeof id === "number" ? id : undefined;
}
