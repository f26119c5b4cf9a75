// Changes settings in config.user.yaml when its owner asks. Comments and `${NAME}` stay as written.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isMap, isScalar, isSeq, parseDocument } from "yaml";
import { replaceFile } from "../lib/atomic.ts";
import { takingTurns } from "../lib/in-turn.ts";
import { realPath } from "../lib/real-path.ts";
import { readTextFile } from "../lib/text-file.ts";
import { keyOf, parseYaml, withPlainSpaces } from "../lib/yaml.ts";
import { findConfig } from "./config.ts";

/** Such as `[["llm", "model"], "claude-opus-5-6"]`. Undefined removes the key. */
export type ConfigChange = [path: string[], value: unknown];

/** `other` is a file to change instead, such as a project's config. */
export async function editConfig(workspace: string, changes: ConfigChange[], other?: string) {
  await takingTurns(join(workspace, ".state", "config.lock"))(async () => {
    const file = other ?? findConfig(workspace) ?? join(workspace, "config.user.yaml");
    const old = existsSync(file) ? readTextFile(file) : "";
    // Throws the same error as start-up if the file is invalid, so that it is left alone.
    parseYaml(old, file);

    // Every scalar stays text, so that `007` is not written back as `7`.
    const document = parseDocument(withPlainSpaces(old), { schema: "failsafe" });
    for (const [path, value] of changes) {
      const written: string[] = [];
      for (const key of path) {
        const parent = written.length > 0 ? document.getIn(written) : document.contents;
        // `llm:` with nothing under it is an empty string, so it must go before a key can be added.
        if (!isMap(parent) && written.length > 0 && parent !== undefined)
          document.deleteIn(written);
        const keys = isMap(parent)
          ? parent.items.map((pair) => (isScalar(pair.key) ? pair.key.value : ""))
          : [];
        written.push(String(keys.find((each) => keyOf(each) === keyOf(key)) ?? key));
      }
      if (!isMap(document.contents)) document.contents = null;
      const before = document.getIn(written, true);
      if (value !== undefined) {
        const node = document.createNode(asText(value));
        if (isScalar(before)) node.comment = before.comment;
        if (isSeq(before) && isSeq(node)) {
          // An item that stays keeps its comments.
          const kept = (item: unknown) => before.items.find((old) => `${old}` === `${item}`);
          before.items = node.items.map((item) => (isScalar(item) && kept(item)) || item);
        } else document.setIn(written, node);
      } else if (before !== undefined) document.deleteIn(written);
    }
    replaceFile(realPath(file), document.toString({ lineWidth: 0 }), 0o600);
  });
}

function asText(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value), (_, item) =>
    typeof item === "object" ? item : `${item}`,
  );
}
