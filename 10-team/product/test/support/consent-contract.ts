// How a request for consent looks and is answered on a real platform. It needs a feature that
// saves such requests, so a test file that calls it must name that feature on its Needs line.
import { expect, test } from "vitest";
import { serveOn } from "./channel-contract.ts";
import { call } from "./fake-api.ts";

const bash = (command) => [call("bash", { command })];

/** `closings` is what the platform leaves in place of a placeholder, if a turn is slow to answer. */
export function consentContract(makeFake, { canEdit, closings }) {
  test("a request is one message, and typed words give all four answers", async () => {
    const fake = await makeFake();
    const { api, clock } = await serveOn(fake);
    const say = (text) => fake.hear({ user: fake.users[0], text });
    const texts = () => fake.sent.map(({ text }) => text);
    const answers = ["/reject", "/approve", "/approve always", "/approve chat"];
    api.script(...["echo a", "echo b", "echo c", "echo d", "pwd", "ls"].map(bash), "Done.");
    say("Go");
    for (const [index, answer] of answers.entries()) {
      const requests = () => texts().filter((text) => text.includes("Allow bash?"));
      await clock.eventually(requests, 200).toHaveLength(index + 1);
      expect(requests().at(-1)).toMatch(/saves: bash\(\w+ \*\).*\/approve \w+ always/s);
      say(answer);
    }
    await clock.eventually(texts, 200).toContain("Done.");
    const outcomes = texts()
      .filter((text) => !closings?.test(text))
      .map(
        (text) =>
          text
            .split("\n")
            .at(-1)
            .split(/ \/| \w{6} \(/)[0],
      );
    const lasting = ["Approved, and the rule is saved.", "Approved, and allowed for this chat."];
    // Where nothing can be edited, only an answer that lasts is confirmed.
    const asked = "/approve";
    expect(outcomes).toEqual(
      canEdit
        ? ["Rejected.", "Approved.", ...lasting, "Done."]
        : [asked, asked, asked, lasting[0], asked, lasting[1], "Done."],
    );
    expect(fake.sent.filter(({ buttons }) => buttons)).toEqual([]);
  });
}
