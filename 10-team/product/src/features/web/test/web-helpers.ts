// What both files of tests of the web tools use.

import { call } from "../../../../test/support/fake-api.ts";
import { folder } from "../../../../test/support/files.ts";
import { useTool } from "../../../../test/support/tools.ts";
import { limitSettings } from "../../../config/limits.ts";
import { fakeService } from "./fake-web.ts";

export const TEXT = { "content-type": "text/plain" };
export const configured = (config) => folder({ "config.user.yaml": JSON.stringify(config) });
export const bounds = (limits = {}, signal = new AbortController().signal) => {
  return { limits: limitSettings.parse(limits), signal };
};

export const input = { query: "brine & é", max_results: 2 };

export const firstHit = (name) => `1. ${name} 1\n   https://a.invalid/1\n   Salt & water\n\n2.`;

export async function searching(websearch, env) {
  const duck = await fakeService("duckduckgo");
  const workspace = configured({ websearch: { ...websearch, fallback_base: duck.url } });
  return { duck, ...(await useTool(call("web_search", input), { workspace, env })) };
}

export const inside = (text) => /^<untrusted.*\n([\s\S]*)\n<\/untrusted_web_content>/.exec(text)[1];
