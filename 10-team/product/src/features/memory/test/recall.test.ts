// What recall finds, and in which order.
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { folder, SAVED } from "../../../../test/support/files.ts";
import { openIndex } from "../search/index.ts";

function notes(files) {
  const root = folder(files);
  const index = openIndex({
    folder: root,
    file: join(root, ".state/index.db"),
    now: () => new Date("2031-06-01"),
    warn: expect.unreachable,
  });
  onTestFinished(index.close);
  const find = async (query, k = 10) => (await index.search(query, k)).map((hit) => hit.text);
  return { index, find };
}

const list = (...facts) => facts.map((fact) => `- ${fact}\n`).join("");
const facts = (...texts) => notes({ "topics/x.md": list(...texts) });

test("a hit says where it is and when it is from", async () => {
  const { index } = notes({ "daily-notes/2031-05-08.md": "# Day\n\n- Adopted a cat\n" });
  const [hit, ...rest] = await index.search("adopting cats", 5);
  expect(hit).toMatchObject({ text: "Adopted a cat", path: "daily-notes/2031-05-08.md", line: 3 });
  expect([hit.date, rest]).toEqual(["2031-05-08", []]);
  expect(hit.score).toBeGreaterThan(0.1);
});

test("rare words, more words and shorter passages come first", async () => {
  const { find } = facts("red car in a long dull street", "red bus", "green tram", "red tram");
  expect(await find("red tram", 3)).toEqual(["red tram", "green tram", "red bus"]);
  expect(await find("red", 0)).toEqual([]);
});

test.each([
  ["what is the wifi password", "Wifi is on the fridge"],
  ["to be or not to be", "To be, or not"],
  ["JIRA-4821", "See jira-4821"],
  ["8080", "Port 8080"],
  ["what did she buy", "Bought shoes"],
  ["CAFE", "Un café noir"],
  ["strasse", "Hauptbahnhof, Straße 5"],
  ["москва", "МОСКВА зимой"],
  ["ｄｏｃｋｅｒ", "使用Docker部署"],
  ["我的猫叫什么", "家里有一只猫"],
  ["喜欢喝什么咖啡", "每天早上来杯咖啡"],
  ["東京はどこですか", "来月東京に行きます"],
  ["กาแฟอะไร", "ฉันชอบดื่มกาแฟดำ"],
  ["서울은 어디", "서울에서 살아요"],
  ["집에", "집이 크다"],
  ["किताब", "मेरी किताब"],
])("%s finds only %s", async (query, text) => {
  const others = [
    "The dog sleeps",
    "我的车坏了",
    "大阪の寺です",
    "วันนี้ฝนตก",
    "부산에서 왔다",
    "कातिब",
  ];
  expect(await facts(text, ...others).find(query)).toEqual([text]);
});

test.each(SAVED)("a note saved %s is found", async (_, save) => {
  const { find } = notes({ "A.MD": save("---\ntags: x\n---\n- Un café\n  noir\n") });
  expect(await find("cafe")).toEqual(["Un café\nnoir"]);
});

test("an answer is found beside its question, but no further and not across a heading", async () => {
  const day = `${list("Rain")}# Talk\n${list("Which pet?", "A beagle", "Lunch")}`;
  expect(await notes({ "day.md": day }).find("pet")).toEqual(["Which pet?", "A beagle"]);
});

test.each(["learned.md", "axioms.md", "topics/a.md"])("facts in %s stand alone", async (path) => {
  const { find } = notes({ [path]: list("Rain", "Has a pet", "Lunch") });
  expect(await find("pet")).toEqual(["Has a pet"]);
});

test("a fact is not buried by a day's talk that repeats its words", async () => {
  const talk = list(...Array(20).fill("We talked about the editor for a while"));
  const { find } = notes({ "day.md": talk, "learned.md": list("Her editor is Helix") });
  expect(await find("editor", 1)).toEqual(["Her editor is Helix"]);
});

test("a file's name, headings and date find what is under them", async () => {
  const { find } = notes({
    "topics/coffee.md": list("Black"),
    "topics/home.md": "# Garden\n## Beds\n- Roses\n# Roof\n- Leaks",
    "daily-notes/2031-05-08.md": list("Swam"),
    "daily-notes/2031-04-08.md": list("Rested"),
  });
  expect(await find("coffee")).toEqual(["Black"]);
  expect(await find("garden")).toEqual(["Roses"]);
  for (const day of ["8th of May", "May 8, 2031", "2031-05-08"]) {
    expect(await find(day, 1)).toEqual(["Swam"]);
  }
  expect(await find("May I see 8 or 08 daily topics?")).toEqual([]);
});

test("the rest of the file, and the subject of a passage, settle a tie", async () => {
  const { find } = notes({
    "a.md": list("Budget is low", "x", "y", "Office party"),
    "b.md": list("Budget is big", "x", "y", "Lisbon trip"),
    "topics/c.md": list("Ana: called Sam", "Sam: called Ana"),
  });
  expect((await find("lisbon budget")).find((text) => /Budget/.test(text))).toBe("Budget is big");
  expect(await find("sam", 1)).toEqual(["Sam: called Ana"]);
});

test("age lowers a score a little, and finds nothing by itself", async () => {
  const dated = (text, last) => `${text} <!-- ${JSON.stringify({ id: "zebra", last })} -->`;
  const { index, find } = facts(
    dated("tea old", "2001-01-01"),
    dated("tea new", "2031-05-01"),
    "tea ageless",
    dated("tea future", "2099-01-01"),
    dated("tea odd", "2031-19-99"),
    dated("today", "2031-06-01"),
  );
  const hits = await index.search("tea", 10);
  const order = ["tea ageless", "tea future", "tea odd", "tea new", "tea old"];
  expect(hits.map((hit) => hit.text)).toEqual(order);
  expect(hits[4].score / hits[0].score).toBeCloseTo(0.8);
  expect(await find("zebra last")).toEqual([]);
});

test("any query is safe", async () => {
  const { find } = facts("A needle");
  const syntax = fc.constantFrom('"', "*", " NEAR(", " OR ", "words:", "^", "\0", "\ud800", "'");
  const query = fc.array(fc.oneof(syntax, fc.string({ unit: "binary" })), { maxLength: 6 });
  const holds = fc.asyncProperty(query, async (parts) => {
    expect(await find(`${parts.join("")} needle`)).toEqual(["A needle"]);
  });
  await fc.assert(holds, { seed: 8, numRuns: 100 });
  const long = Array.from({ length: 150_000 }, (_, index) => `w${index}`).join(" ");
  expect(await find(`${long} needle`)).toEqual(["A needle"]);
  for (const empty of ["", " ?! "]) expect(await find(empty)).toEqual([]);
});
