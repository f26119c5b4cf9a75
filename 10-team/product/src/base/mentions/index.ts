// `@notes.txt` in a message attaches that file from the working folder. `@ann` stays a word.

import type { Feature } from "../../../../src/core/feature.ts";
import type { UserBlock } from "../../../../src/core/model.ts";
import { attachment } from "../../core/attachments.ts";
import { typedIn } from "../../core/message-text.ts";
import { describeError } from "../../lib/errors.ts";
import { pathsLike } from "../../lib/look-alike.ts";
import { resolvePath } from "../../lib/paths.ts";
import { isFile } from "../../lib/plain-file.ts";
import type { App } from "../app.ts";

const MENTION = /(?<!\S)@(?:"([^"\n]{1,1024})"|(\S{1,1024}))/g;
const MOST_FILES = 20;

export function mentions({ engine, reach, limits, terminal }: App): Feature {
  const tell = (text: string) => terminal.screen.note(text);
  return {
    stages: { input: "attach" },
    async input(message, session, sender) {
      const typed = typedIn(message);
      const paths = new Set<string>();
      for (const [, quoted, bare = ""] of typed.matchAll(MENTION)) {
        const spellings = quoted ? [quoted] : [bare, bare.replace(/\p{P}{1,3}$/u, "")];
        const path = spellings.map((each) => fileNamed(each, session.cwd)).find(Boolean);
        if (path) paths.add(path);
      }
      if (paths.size > MOST_FILES)
        throw new Error(`That names over ${MOST_FILES} files. Attach fewer.`);

      const [converter] = engine.hooks().all("converter");
      const attached: UserBlock[] = [];
      for (const path of paths) {
        try {
          const file = reach.resolve({ sender, session }, path, "read");
          attached.push(...(await attachment(file, limits.attachment_bytes, converter)));
          tell(`Attached ${path}`);
        } catch (error) {
          tell(`Not attached: ${describeError(error)}`);
        }
      }
      return { ...message, content: [...attached, ...message.content] };
    },
  };
}

/** The file's path as it was typed, or else the only look-alike path that exists. */
function fileNamed(typed: string, cwd: string): string | undefined {
  const path = resolvePath(cwd, typed);
  const [real = path, ...others] = pathsLike(path);
  if (others.length > 0 || !isFile(real)) return undefined;
  return real === path ? typed : real;
}
