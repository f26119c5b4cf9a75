// A job's session, in a conversation's record.
// Needs: api, console
import { expect, test } from "vitest";
import { apiServer } from "../../api/test/http.ts";
import { reader } from "../../api/test/record.ts";
import { hourly } from "./crons-helpers.ts";

test("a run that is carried on in the console does not show its prompt as the person's words", async () => {
  const run = await apiServer({ files: hourly() });
  const page = await reader(run);
  run.api.script("The job is done.");
  await run.http("POST /crons/job/run");
  await run.clock.eventually(() => page.find("job")?.text).toBe("The job is done.");
  await page.say(`/resume ${page.find("job").session}`);
  expect(page.lines()).toContain("reply whole: The job is done.");
  expect(page.lines().join()).not.toContain("Do the job.");
});
