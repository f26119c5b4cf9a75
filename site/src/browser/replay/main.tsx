// Fetches the recording that lies beside the page, and shows it.

import { render } from "preact";
import { Player } from "./player.tsx";

async function start(place: HTMLElement): Promise<void> {
  try {
    // The panels scroll to a line, so the font that sets its place must be there first.
    const font = document.fonts.load('1em "JetBrains Mono Variable"');
    const [response] = await Promise.all([fetch("replay.json"), font]);
    render(<Player replay={await response.json()} />, place);
  } catch (error) {
    place.textContent = `The recording could not be fetched (${error}). Reload the page.`;
  }
}

const place = document.getElementById("replay");
if (place) start(place);
