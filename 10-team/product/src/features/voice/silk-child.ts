// The process that silk.ts starts. It sends back the samples, or dies if it cannot decode them.
import { decode, getDuration } from "silk-wasm";
import { guardedInput, sendAnswer } from "../../lib/guarded-process.ts";
import type { SilkJob, SilkResult } from "./silk.ts";

const { bytes, sampleRate, mostMs } = await guardedInput<SilkJob>();
const isTooLong = getDuration(bytes) > mostMs;
const result: SilkResult = isTooLong ? "too long" : (await decode(bytes, sampleRate)).data;
await sendAnswer(result);
