// The process that silk.ts starts. It sends back the samples, or dies if it cannot decode them.
import { once } from "node:events";
import { decode, getDuration } from "silk-wasm";
import type { SilkJob, SilkResult } from "./silk.ts";

const [{ bytes, sampleRate, mostMs }] = (await once(process, "message")) as [SilkJob];
const isTooLong = getDuration(bytes) > mostMs;
const result: SilkResult = isTooLong ? "too long" : (await decode(bytes, sampleRate)).data;
await new Promise((sent) => process.send?.(result, sent));
