// The files that come with a request.
import { hash } from "node:crypto";
import { mkdirSync, readFileSync, statSync } from "node:fs";
import { dirname, extname, join, posix, resolve } from "node:path";
import { replaceFile } from "../../../lib/atomic.ts";
import { describeError } from "../../../lib/errors.ts";
import { fileCache } from "../../../lib/file-cache.ts";
import { checkFile } from "../../../lib/plain-file.ts";
import { isInside, realPath } from "../../../lib/real-path.ts";
import { excerpt, tooLarge } from "../../../lib/text.ts";
import type { AskInput } from "./input.ts";
import { type Attachment, type CollectionOptions, InboxError } from "./model.ts";
import type { StoredRequest } from "./records.ts";

/** HTML and SVG are missing on purpose: a browser that was served one would run its scripts. */
const CONTENT_TYPES: Record<string, string> = {
  ".csv": "text/csv",
  ".diff": "text/plain",
  ".gif": "image/gif",
  ".jpeg": "image/jpeg",
  ".jpg": "image/jpeg",
  ".json": "application/json",
  ".log": "text/plain",
  ".md": "text/markdown",
  ".patch": "text/plain",
  ".pdf": "application/pdf",
  ".png": "image/png",
  ".txt": "text/plain",
  ".webp": "image/webp",
};

export function attachmentsIn(root: string, { warn, limits }: CollectionOptions) {
  /** Anyone may have written the path, so check that it stays inside the collection. */
  function locate(path: string): string {
    const file = realPath(resolve(root, path));
    if (!isInside(realPath(root), file)) {
      throw new Error(`${path} is outside the collection. Copy it into attachments/.`);
    }
    checkFile(file, file, limits.attachment_bytes);
    return file;
  }

  const measure = fileCache((file) => {
    const { size, mtime } = statSync(file);
    const sha256 = hash("sha256", readFileSync(file));
    return { size_bytes: size, sha256, created_at: mtime.toISOString() };
  });

  return {
    read: (path: string) => readFileSync(locate(path)),

    describe({ id, attachment_paths }: StoredRequest): Attachment[] {
      return attachment_paths.flatMap((path) => {
        const filename = posix.basename(path);
        const content_type =
          CONTENT_TYPES[extname(path).toLowerCase()] ?? "application/octet-stream";
        try {
          const measures = measure(locate(path));
          return { id: filename, request_id: id, path, filename, content_type, ...measures };
        } catch (error) {
          warn(`An attachment of request ${id} is left out. ${describeError(error)}`);
          return [];
        }
      });
    },

    /** Checks the sizes and chooses the paths. Nothing is written before `save`. */
    plan(id: string, attachments: AskInput["attachments"] = []) {
      const files = attachments.map(({ filename, data_base64 }, index) => {
        const data = Buffer.from(data_base64, "base64");
        if (data.length > limits.attachment_bytes) {
          const cause = tooLarge(excerpt(filename, 80), limits.attachment_bytes);
          throw new InboxError("invalid", `${cause} Attach a smaller file, or link to it.`);
        }
        const name = posix.basename(filename.replaceAll("\\", "/")).slice(-120);
        return { data, path: `attachments/${id}/${index + 1}-${name.replace(/[^\w.-]/gu, "-")}` };
      });
      function save(): void {
        for (const { path, data } of files) {
          mkdirSync(dirname(join(root, path)), { recursive: true, mode: 0o700 });
          replaceFile(join(root, path), data, 0o600);
        }
      }
      return { paths: files.map(({ path }) => path), save };
    },
  };
}
