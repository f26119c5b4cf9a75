// The server's settings that the page needs. The frame loads them before it draws a view.
import type { ConsoleSettings } from "../../shapes.ts";
import { shared } from "./shared.ts";

export const settings = shared<ConsoleSettings | undefined>(undefined);

export const browserZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** The zone in which the page shows and takes times: the owner's, or else the browser's. */
export const zone = () => settings.get()?.timezone ?? browserZone();
