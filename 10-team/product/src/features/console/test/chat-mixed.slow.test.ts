// Needs: api, approvals

// Two devices do things in a seeded order, while their networks and the server fail.
// BRINE_CHAT_SEEDS=1-50 runs other seeds.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect } from "vitest";
import { call, text } from "../../../../test/support/fake-api.ts";
import { has } from "../../../../test/support/programs.ts";
import { apiServer } from "../../api/test/http.ts";
import { PHONE, test } from "./browser.ts";
import { chatTools, recordOf, restart, soon } from "./chat-page.ts";
import { relay } from "./relay.ts";

const [FIRST, LAST = FIRST] = (process.env.BRINE_CHAT_SEEDS ?? "18-19").split("-").map(Number);
const SEEDS = Array.from({ length: LAST - FIRST + 1 }, (_, index) => FIRST + index);
const STEPS = 30;
const WEIGHTS = {
  ...{ say: 4, slow: 2, ask: 3, stop: 2, approve: 3, reject: 1, finish: 2 },
  ...{ reload: 2, drop: 1, dropAnswers: 1, hold: 1, cut: 1, restore: 3, restart: 1 },
};

function stepsFor(seed) {
  const names = Object.entries(WEIGHTS).flatMap(([name, weight]) => Array(weight).fill(name));
  const step = fc.tuple(fc.constantFrom(...names), fc.constantFrom(0, 1));
  return fc.sample(fc.noBias(step), { seed, numRuns: STEPS });
}

/** Answers a message by its first word. A slow reply stops half way, until `finish` is called. */
function model() {
  let gate = Promise.withResolvers();
  function reply({ messages }) {
    const last = JSON.stringify(messages.at(-1));
    const [, kind, name] = [...last.matchAll(/"(say|slow|ask) (m\d+)"/g)].at(-1) ?? [];
    if (kind === "ask") return [call("bash", { command: `echo ${name} >> ran.txt` })];
    const pauses = kind === "slow" ? { "About ": gate.promise } : {};
    return { content: [text(`About ${name ?? "that"}.`)], pauses };
  }
  function finish() {
    gate.resolve();
    gate = Promise.withResolvers();
  }
  return { reply, finish };
}

/** Presses the button if it is there at this moment. */
function pressIfShown({ button }, name) {
  return button(name).evaluateAll((all) => all[0]?.click());
}

describe.skipIf(!has("chromium"))("two pages, in chromium", () => {
  for (const seed of SEEDS) {
    test(`end by showing what the server holds, with seed ${seed}`, async ({ open }) => {
      let run = await apiServer();
      const { reply, finish } = model();
      run.api.otherwise = reply;
      const devices = [];
      for (const screen of [{}, PHONE]) {
        const net = await relay(run);
        const chat = chatTools(
          await open(net, { ...screen, fakeClock: true, expected: /net::ERR_/ }),
        );
        await chat.see("What shall we do?");
        devices.push({ ...chat, net, sent: [] });
      }

      async function send(device, kind, number) {
        device.sent.push(`${kind} m${number}`);
        await device.say(device.sent.at(-1));
      }
      const actions = {
        say: send,
        slow: send,
        ask: send,
        stop: (device) => pressIfShown(device, "Stop"),
        approve: (device) => pressIfShown(device, "Approve"),
        reject: (device) => pressIfShown(device, "Reject"),
        finish,
        drop: ({ net }) => net.drop(),
        dropAnswers: ({ net }) => net.drop("toPage"),
        hold: ({ net }) => net.hold(),
        cut: ({ net }) => net.cut(),
        async restore({ net, silence }) {
          net.restore();
          await silence();
        },
        async reload({ net, page, field }) {
          net.cut();
          net.restore();
          await page.reload();
          await field("Message").waitFor();
        },
        async restart() {
          run = await restart(run);
          for (const { net } of devices) net.pointAt(run);
        },
      };
      for (const [number, [name, which]] of (await stepsFor(seed)).entries()) {
        await actions[name](devices[which], name, number);
        // Time for a page to reconnect, and for a card's buttons to work.
        for (const { page } of devices) await page.clock.fastForward(600);
      }

      // Nothing is reloaded: each page has to recover by itself.
      for (const { net } of devices) net.restore();
      async function differences() {
        finish();
        run.clock.advance(1000);
        const { items, status } = await recordOf(run);
        const held = items.filter(
          ({ id, kind }) => kind !== "removed" && !id.startsWith("pressed-"),
        );
        const found = status.turn || items.some(({ state }) => state === "waiting") ? ["busy"] : [];
        for (const { page } of devices) {
          const shown = await page
            .locator(".item")
            .evaluateAll((rows) => rows.map((row) => [row.dataset.id, row.textContent]));
          const wrong = shown.filter(
            ([id, text], at) => !id || id !== held[at]?.id || !text.includes(gistOf(held[at])),
          );
          found.push(
            ...wrong,
            ...held.slice(shown.length),
            ...(await page.locator(".activity p").allTextContents()),
          );
          if (found.length > 0) await page.clock.fastForward(500);
        }
        const [desk, phone] = await Promise.all(devices.map(({ log }) => log.textContent()));
        return desk === phone ? found : [...found, desk, phone];
      }
      await soon(differences).toEqual([]);

      const { items, status } = await recordOf(run);
      const messages = items.filter(({ kind }) => kind === "message");
      for (const { sent, typed } of devices) {
        const mine = messages.filter(({ text }) => sent.includes(text));
        expect(mine.map(({ text }) => text).sort()).toEqual(sent.toSorted());
        const taken = mine.filter(({ state }) => state === "taken").map(({ text }) => text);
        expect(taken).toEqual(sent.filter((text) => taken.includes(text)));
        expect(await typed()).toBe("");
      }

      // The model was given each message that the record says it was, once.
      const session = (await run.http(`GET /sessions/${status.session}`)).body.messages ?? [];
      const given = session.flatMap(
        ({ role, content }) => (role === "user" && content.match(/(say|slow|ask) m\d+/g)) || [],
      );
      const taken = messages.filter(
        ({ state, text }) => state === "taken" && !text.startsWith("/"),
      );
      expect(given).toEqual(taken.map(({ text }) => text));

      // A command has run once if its call says so, and otherwise not at all.
      const file = join(run.workspace, "files/ran.txt");
      const ran = existsSync(file) ? readFileSync(file, "utf8").match(/m\d+/g) : [];
      const callsIn = (...states) =>
        items
          .filter(({ kind, state }) => kind === "call" && states.includes(state))
          .map(({ input }) => /m\d+/.exec(input)[0]);
      const unsure = callsIn("unknown", "stopped");
      expect(ran.filter((name) => !unsure.includes(name)).sort()).toEqual(callsIn("ok").sort());
    });
  }
});

const STATE_WORDS = {
  pending: "Waiting for you",
  approved: "Approved",
  rejected: "Rejected",
  ok: "Done",
  dropped: "Back to the box",
  broken: "broke off",
};

/** Words that an item's row must hold. */
function gistOf({ kind, state, text = "" }) {
  return STATE_WORDS[state] ?? (kind === "notice" ? "" : text.trim());
}
