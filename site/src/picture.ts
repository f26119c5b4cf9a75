// Takes the README's picture of the replay.

import sharp from "sharp";
import { launch, newPage } from "./chromium.ts";

const PICTURE = "docs/replay.png";

export async function takePicture(): Promise<string> {
  await using browser = await launch();
  const page = await newPage(browser, {
    baseURL: "http://site.test/",
    // The narrowest window that has three columns, so that the text is still readable on GitHub.
    viewport: { width: 1000, height: 840 },
    deviceScaleFactor: 1.6,
  });
  await page.goto("03-sessions/replay.html#2");
  await page.locator(".panels").waitFor();
  await page.evaluate(() => document.fonts.ready);
  const screenshot = await page.locator("main").screenshot();
  await sharp(screenshot).png({ palette: true, dither: 0 }).toFile(PICTURE);
  return PICTURE;
}
