// Reads the structured lines of a log.
import { readFileSync } from "node:fs";
import { join } from "node:path";

/** Throws if a line that starts like JSON is not. */
export const linesIn = (text) =>
  text
    .split("\n")
    .slice(0, -1)
    .filter((line) => line.startsWith("{"))
    .map((line) => JSON.parse(line));

export const logOf = ({ workspace }, name = "chat.log") =>
  readFileSync(join(workspace, ".logs", name), "utf8");

/** Each line as `tool bash ok`, or `turn failed overloaded`. */
export const outcomesIn = (text) =>
  linesIn(text).map(({ event, tool, outcome, reason }) =>
    [event, tool, outcome, reason].filter(Boolean).join(" "),
  );
