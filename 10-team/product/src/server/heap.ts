// On a large machine, V8 lets garbage grow to several times the live data before it collects any.
// That suits a short command. Without this file, `pnpm bench crowd` misses its memory target.
import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";
import { MIB } from "../lib/text.ts";

const YOUNG_BYTES = 16 * MIB;

/** Dispose of the result before the process ends, since cached bytecode is tied to these flags. */
export function keepHeapSmall(): Disposable {
  setFlagsFromString("--heap-growing-percent=50");
  // The young space's limit is fixed at launch, but it can still be told to stop doubling.
  const observer = new PerformanceObserver(() => {
    const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === "new_space");
    const factor = (young?.space_size ?? 0) < YOUNG_BYTES ? 2 : 1;
    setFlagsFromString(`--semi-space-growth-factor=${factor}`);
  });
  observer.observe({ entryTypes: ["gc"] });
  return {
    [Symbol.dispose]() {
      observer.disconnect();
      setFlagsFromString("--heap-growing-percent=0 --semi-space-growth-factor=2");
    },
  };
}
