// What a search finds, and for whom.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { TERMINAL } from "../../../../../src/core/sender.ts";
import { chats, USER } from "../../../../test/support/chats.ts";
import { call, thinking } from "../../../../test/support/fake-api.ts";
import { FIXTURES } from "../../../../test/support/files.ts";
import { header } from "../../../../test/support/storage-contract.ts";
import { useTool } from "../../../../test/support/tools.ts";
import {
  bytesOfIndex,
  entriesOf,
  linesOf,
  logOf,
  person,
  reply,
  said,
  searcher,
  searchIn,
  sessionsIn,
  workspaceWith,
} from "./helpers.ts";

describe("what is found", () => {
  test("words in any order and form, with who said them, when, and what was said next", async () => {
    const workspace = workspaceWith({
      trip: [
        said("Where should we stay in Lisbon?"),
        reply("Two hotels:\nAvenida or Baixa."),
        said("Take the second"),
        reply("Booked."),
      ],
      tram: [said("Is the Lisbon tram old?"), reply("Yes.")],
      tea: [said("我对花生过敏"), reply("好的")],
      ...Object.fromEntries(["a", "b", "c", "d"].map((id) => [id, [said("Hi"), reply("Hello")]])),
    });
    const { search } = await searcher(workspace);
    const result = await search("the hotel in LISBON");
    expect(sessionsIn(result)).toEqual(["trip", "tram"]);
    expect(result.split("\n\n")[0].split("\n")).toEqual([
      '<past-chat session="trip" in="a direct chat on cli" zone="Asia/Tokyo">',
      "2031-01-03 08:30 user: Where should we stay in Lisbon?",
      "2031-01-03 08:30 assistant: Two hotels:",
      "  Avenida or Baixa.",
      "2031-01-03 08:30 user: Take the second",
      "2031-01-03 08:30 assistant: Booked.",
      "</past-chat>",
    ]);
    expect(sessionsIn(await search("花生"))).toEqual(["tea"]);
    expect(sessionsIn(await search('"tram" NEAR( * -\0'))).toEqual(["tram"]);
    expect(await search("Porto")).toContain("Nothing");
    await expect(search(" ?! ")).rejects.toThrow("no words");
  });

  test("of a long answer, the part that matches and the question", async () => {
    const filler = "Nothing of note happens here. ".repeat(20_000);
    const answer = `${filler}The gate code is 4711\0. ${filler}`;
    const { search } = await searcher(workspaceWith({ long: [said("Read it"), reply(answer)] }));
    const result = await search("gate");
    expect(result).toMatch(/user: Read it\n.* assistant: …Nothing.*code is 4711\0. Nothing.*…\n/);
    expect(result.length).toBeLessThan(3000);
  });

  test("only what was typed and sent, and no secret", async () => {
    const content = [thinking("hidden"), { type: "text", text: "hidden" }, call("read", {}, "c")];
    const result = { type: "tool_result", tool_use_id: "c", content: said("hidden").content };
    const workspace = workspaceWith({
      one: [
        said("", undefined, {
          content: ["hidden", "My key is sk-Long-1234"].map((text) => ({ type: "text", text })),
          notes: ["hidden"],
        }),
        reply("", { content, stopReason: "tool_use" }),
        { role: "user", content: [result] },
        reply("Noted.", { earlierText: "Keys are safe." }),
        { type: "compaction", summary: "hidden", firstKeptEntryId: "one3" },
        said("hidden", undefined, { job: "extension:1" }),
        reply("hidden", { stopReason: "aborted" }),
      ],
    });
    const { search } = await searcher(workspace, { secrets: ["sk-Long-1234"] });
    expect(await search("key")).toMatch(/user: My key is \[secret\]\n.*Keys are safe.\s+Noted/);
    expect(bytesOfIndex(workspace)).not.toMatch(/hidden|sk-Long/);
  });

  test("forks count once, and the current session only where a summary has replaced it", async () => {
    const entries = entriesOf("e", [said("Plum jam"), reply("Sweet"), said("Pear jam")]);
    const forks = Array.from({ length: 70 }, (_, id) => [
      id,
      linesOf([header(`${id}`), ...entries]),
    ]);
    const other = [said("I once had a very good jam somewhere far from here")];
    const { search } = await searcher(workspaceWith({ ...Object.fromEntries(forks), other }));
    expect((await search("jam")).match(/Plum|Pear|very good/g).sort()).toEqual([
      "Pear",
      "Plum",
      "very good",
    ]);
    expect(sessionsIn(await search("jam", TERMINAL, { entries }))).toEqual(["other"]);
    const summary = { type: "compaction", id: "s", parentId: "e2", firstKeptEntryId: "e2" };
    const compacted = [...entries, { ...summary, summary: "Fruit" }];
    const result = await search("jam", TERMINAL, { entries: compacted });
    expect(result.match(/Plum|Pear/g)).toEqual(["Plum"]);
  });

  test("a session of the first release is the owner's, in its zone, through the real command", async () => {
    const old = readFileSync(join(FIXTURES, "session-v1.jsonl"), "utf8");
    const workspace = workspaceWith({ old });
    const { text } = await useTool(call("session_search", { query: "cucumber" }), { workspace });
    expect(text).toMatch(/session="old".*\n.*user: What is on my list\?\n.*Cucumbers and dill/);
  });
});

describe("whose turns", () => {
  const inGroup = { chat: "-500", group: true };
  const SPEAKERS = {
    terminal: undefined,
    api: person("script", "owner", { platform: "ws" }),
    owner: person("11", "owner"),
    ownerBeforePairing: person("11", "user"),
    formerOwner: person("44", "owner"),
    admin: person("55", "admin"),
    user: person("22", "user"),
    namesake: person("22", "user", { platform: "other" }),
    tryingOut: { ...TERMINAL, role: "user" },
    userInGroup: person("22", "user", inGroup),
    adminInGroup: person("55", "admin", inGroup),
    userInThread: person("22", "user", { ...inGroup, thread: "7" }),
    job: person("11", "owner", { schedule: { job: "news" } }),
    helper: person("11", "owner", { delegate: { depth: 1 } }),
    damaged: { user: 11 },
  };
  const job = (sender, to) => ({ ...sender, schedule: { job: "j", to } });
  const owners = "api owner terminal";

  test("each sender finds their own, in a session that all of them share", async () => {
    const turns = Object.entries(SPEAKERS).flatMap(([name, sender]) => [
      said(`asked-${name}`, sender),
      { role: "user", content: [], notes: ["Files were restored."] },
      reply(`told-${name}`),
    ]);
    const { search } = await searcher(workspaceWith({ main: turns }));
    async function found(reader) {
      let all = "";
      for (const name of Object.keys(SPEAKERS)) all += await search(name, reader);
      const names = (pattern) => [...new Set(all.match(pattern))].sort().join(" ");
      expect(names(/(?<=told-)\w+/g)).toBe(names(/(?<=asked-)\w+/g));
      return names(/(?<=asked-)\w+/g);
    }

    expect(await found(TERMINAL)).toBe(`${owners} tryingOut`);
    expect(await found(SPEAKERS.owner)).toBe("api owner ownerBeforePairing terminal");
    expect(await found(SPEAKERS.tryingOut)).toBe("tryingOut");
    expect(await found(person("44", "user"))).toBe("formerOwner");
    expect(await found(SPEAKERS.admin)).toBe("admin adminInGroup");
    expect(await found(SPEAKERS.user)).toBe("user userInGroup userInThread");
    expect(await found(person("11", "owner", inGroup))).toBe("adminInGroup userInGroup");
    expect(await found(SPEAKERS.userInThread)).toBe("userInThread");
    expect(await found(person("22", "user", { chat: "22", group: true }))).toBe("");

    expect(await found(job(TERMINAL, SPEAKERS.owner))).toBe(`${owners} tryingOut`);
    const group = { platform: "test", chat: "-500" };
    expect(await found(job({ ...TERMINAL, group: true }, group))).toBe("adminInGroup userInGroup");
    for (const [maker, to] of [
      [TERMINAL, SPEAKERS.user],
      [SPEAKERS.user, group],
    ]) {
      await expect(search("user", job(maker, to))).rejects.toThrow("not its maker's own");
    }
  });

  test("another agent's chats are not found, nor a reply whose question is damaged", async () => {
    const torn = logOf("torn", [said("Hello"), said("LOST", SPEAKERS.user), reply("Jam")]);
    const { search } = await searcher(
      workspaceWith({
        theirs: logOf("theirs", [said("Jam")], { agent: "Cookie" }),
        torn: torn.replace('"LOST"', '"'),
      }),
    );
    expect(sessionsIn(await search("jam"))).toEqual([]);
    expect(sessionsIn(await search("jam", TERMINAL, { agent: "cookie" }))).toEqual(["theirs"]);
  });

  test("a hit passes on outside text, and another person's words count as that", async () => {
    const { search } = await searcher(
      workspaceWith({
        clean: [said("Plum", SPEAKERS.user)],
        page: [said("Pear", SPEAKERS.user), { type: "outside", source: "the web" }],
        group: [said("Fig", SPEAKERS.userInGroup), said("Hi", SPEAKERS.adminInGroup)],
      }),
    );
    const marks = [];
    for (const query of ["plum", "pear", "fig"]) {
      const entries = [];
      await search(query, SPEAKERS.user, { entries });
      marks.push(entries.some(({ type, relayed }) => type === "outside" && relayed));
    }
    expect(marks).toEqual([false, true, true]);
  });

  test("under a server, with one session for everybody", async () => {
    const run = await chats({ config: { dm_scope: "main" } });
    await run.ask("My code is OWNERS");
    await run.ask("My code is USERS", { user: USER });
    await run.ask("Our code is GROUPS", { user: USER, group: "-500" });
    await run.ask("/clear");
    expect(bytesOfIndex(run.workspace)).toBe("");
    const codes = async (from) => (await searchIn(run, "code", from)).match(/[A-Z]{5,}/g).sort();
    expect(await codes({ user: USER })).toEqual(["GROUPS", "USERS"]);
    expect(await codes({ group: "-500" })).toEqual(["GROUPS"]);
    expect(await codes({})).toEqual(["OWNERS"]);
    expect(await run.ask("/outside")).toContain("an earlier chat");
  });
});
