// A small coding job. Its check runs the model's code, so it does that in the model's own sandbox.

import { expect } from "vitest";
import type { Tasks } from "../task.ts";

export default {
  "fix-a-bug": {
    shell: true,
    files: {
      "median.mjs": `export function median(numbers) {
  const sorted = numbers.sort();
  return sorted[Math.floor(sorted.length / 2)];
}
`,
      "median.test.mjs": `import assert from "node:assert/strict";
import { median } from "./median.mjs";

assert.equal(median([10, 9, 100]), 10);
assert.equal(median([1, 2, 3, 4]), 2.5);
`,
    },
    messages: [
      "`node median.test.mjs` fails. Fix median.mjs, and leave the test as it is. " +
        "The function must not change the array that it is given, either.",
    ],
    async check({ shell, changed }) {
      // Other numbers than the test's, so that answers by rote fail.
      const script = `import { median } from "./median.mjs";
        const given = [30, 200, 4];
        console.log(JSON.stringify([median(given), median([8, -2, 11, 1]), given]));`;
      const output = await shell(`node --input-type=module -e '${script}'`);
      expect(output, "two medians, and the array").toContain("[30,4.5,[30,200,4]]");
      expect(changed, "changed files").not.toContain("median.test.mjs");
    },
  },
} satisfies Tasks;
