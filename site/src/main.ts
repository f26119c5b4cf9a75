// The command line of `pnpm site`.

import { rmSync } from "node:fs";
import { Command, InvalidArgumentError } from "commander";
import { listSteps } from "../../scripts/steps/course.ts";
import { messageOf } from "../../scripts/steps/errors.ts";
import { recordReplays } from "./content/replays.ts";
import { DIST, ROOT } from "./content/repository.ts";
import { generator } from "./generator.ts";
import { serve } from "./serve.ts";

function prepare(mode: "build" | "watch") {
  console.log("Recording the demos…");
  const replays = recordReplays(listSteps(ROOT).map((step) => step.name));
  rmSync(DIST, { recursive: true, force: true });
  return generator(replays, mode);
}

async function build(): Promise<void> {
  const eleventy = prepare("build");
  eleventy.disableLogger();
  // Eleventy wraps an error that it catches in one of its own.
  await eleventy.write().catch((error) => Promise.reject(error.originalError ?? error));
  console.log(`The site is in ${DIST}.`);
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError("A port is a whole number up to 65535.");
}

const program = new Command("pnpm site").description("The course and the manual, as a web site.");

program
  .command("serve", { isDefault: true })
  .description("serve the site, and rebuild it when a lesson or the manual changes")
  .option("--port <number>", "the port to listen on", parsePort, 8080)
  .action(async ({ port }: { port: number }) => {
    const eleventy = prepare("watch");
    await eleventy.init();
    await eleventy.watch();
    const { url } = await serve(port);
    console.log(`The site is at ${url}. Reload a page after an edit.`);
  });

program.command("build").description(`write the site to ${DIST}`).action(build);

program
  .command("picture")
  .description("build the site, and take the README's picture of the replay with Chromium")
  .action(async () => {
    const { takePicture } = await import("./picture.ts");
    await build();
    console.log(`The picture is in ${await takePicture()}.`);
  });

process.chdir(ROOT);
await program.parseAsync().catch((error) => program.error(messageOf(error)));
