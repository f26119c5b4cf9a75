// For `init`: whether to serve the API, and where.

import type { Definition } from "../../base/definition.ts";
import { askText, type Interview } from "../../cli/init/questions.ts";

const API_ADDRESS = /^(?:([\w.-]+):|\[([\da-f:]+)\]:)?(\d{1,5})$/i;

export const apiQuestions: Definition["init"] = {
  flags: (init) =>
    init.option("--api <[host:]port>", "where the server's HTTP API listens, or off"),
  ask: askApi,
  next: (draft) => (draft.isOff("api.enabled") ? [] : [["token", "show the API's token"]]),
};

async function askApi({ ask, draft }: Interview, flags: { api?: string }): Promise<void> {
  const wasOn = !draft.isOff("api.enabled");
  const isOn =
    flags.api === undefined
      ? await ask.confirm("Serve the HTTP API?", wasOn)
      : flags.api.toLowerCase() !== "off";
  if (isOn !== wasOn) draft.set("api.enabled", `${isOn}`);
  if (!isOn) return;

  const host = draft.get("api.host") ?? "127.0.0.1";
  const port = draft.get("api.port") ?? "8000";
  const question = {
    message: "The API's address",
    source: "--api",
    offered: `${host.includes(":") ? `[${host}]` : host}:${port}`,
    faultIn(answer: string) {
      const isValid = Number(API_ADDRESS.exec(answer)?.[3]) <= 65_535;
      return isValid ? undefined : "The API's address must be a port, or like 127.0.0.1:8000.";
    },
  };
  const [, name, numeric, newPort] =
    API_ADDRESS.exec(await askText(ask, question, flags.api)) ?? [];
  const newHost = name ?? numeric ?? host;
  if (newHost !== host) draft.set("api.host", newHost);
  if (newPort !== port) draft.set("api.port", newPort);
}
