// The parts of Anthropic's SDK that Brine uses. The `Anthropic` class is left out, because it
// would bring the clients of all the other APIs into the bundle, and slow every first reply.
export {
  APIConnectionError,
  APIConnectionTimeoutError,
  APIError,
  BadRequestError,
  BaseAnthropic,
} from "@anthropic-ai/sdk";
export { Messages } from "@anthropic-ai/sdk/resources/messages";
