// What the tests of Discord share.

import { withButtons } from "../../../../test/support/button-contract.ts";
import discord from "../index.ts";
import { fakeDiscord } from "./fake-discord.ts";

/** The channel with no server behind it. Its state lasts from one `listen` to the next. */
export const bare = (settings) => withButtons(discord, fakeDiscord, settings);
