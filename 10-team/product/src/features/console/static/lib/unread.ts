// How many messages the person has not seen. The frame shows this in the document's title.
import { shared } from "./shared.ts";

export const unread = shared(0);
