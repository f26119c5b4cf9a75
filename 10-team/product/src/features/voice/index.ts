// Transcribes voice notes and other recordings. The code for that loads when a file first arrives.

import { join } from "node:path";
import { defineFeature } from "../../base/definition.ts";
import { transcription } from "./settings.ts";
import type { Transcribe } from "./transcribe.ts";

export default defineFeature({
  defaults: join(import.meta.dirname, "default_workspace"),
  settings: { transcription: transcription.prefault({}) },
  doctor: async (subject) => [(await import("./doctor.ts")).settingsCheck(subject)],
  liveChecks: async (subject, live) => [(await import("./doctor.ts")).liveCheck(subject, live)],
  start(app) {
    let loaded: Promise<Transcribe> | undefined;
    return {
      async transcribe(file, sender, signal) {
        loaded ??= import("./transcribe.ts").then(({ transcriber }) => transcriber(app));
        return await (await loaded)(file, sender, signal);
      },
    };
  },
});
