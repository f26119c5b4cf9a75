// Needs: wecom
import { expect, test } from "vitest";
import { spoken } from "../../../../test/support/shared/inbound.ts";
import { fakeWecom } from "../../wecom/test/fake-wecom.ts";
import { SPOKEN, voiceChats } from "./voice-helpers.ts";

test("WeCom's transcript needs no server, is marked as spoken, and runs no command", async () => {
  const { fake, api, replies } = await voiceChats({ makeFake: fakeWecom, transcription: null });
  fake.hear({ msgtype: "voice", text: undefined, voice: { content: "/clear" } });
  await replies().toEqual(["ok"]);
  expect(spoken(api)).toEqual([SPOKEN, 'user: "/clear"']);
});
