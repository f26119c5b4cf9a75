// A step's diff: old beside new where there is room, and one above the other where there is not.

import type { FileDiff, Run } from "../content/diff.ts";
import type { Lesson } from "../content/site.ts";
import { diffId } from "../content/urls.ts";
import { Numbered } from "./code.tsx";

/** How many unchanged lines stay in sight on each side of a change. */
const CONTEXT = 3;

export function Diff({ lesson, previous }: { lesson: Lesson; previous: Lesson | undefined }) {
  return (
    <div class="diff">
      <ul class="diff-files">
        {lesson.diff.map((file) => (
          <li>
            <a href={`#${diffId(file.path)}`}>
              {file.path.replace("src/", "")} <Counts files={[file]} />
            </a>
          </li>
        ))}
      </ul>
      {lesson.diff.map((file) => (
        <details open class={`file ${file.status}`} id={diffId(file.path)}>
          <summary>
            <code>{file.path}</code>
            {file.status !== "changed" && <span class="tag">{file.status} file</span>}
            <Counts files={[file]} />
          </summary>
          {file.status === "changed" && (
            <div class="run sides">
              <span>Before: step {previous?.number}</span>
              <span>After: step {lesson.number}</span>
            </div>
          )}
          {file.runs.map((run, index) =>
            run.changed ? (
              <Lines run={run} />
            ) : (
              <Unchanged run={run} isFirst={index === 0} isLast={run === file.runs.at(-1)} />
            ),
          )}
        </details>
      ))}
    </div>
  );
}

export function Counts({ files }: { files: FileDiff[] }) {
  const added = files.reduce((sum, file) => sum + file.added, 0);
  const removed = files.reduce((sum, file) => sum + file.removed, 0);
  return (
    <span class="counts">
      {added > 0 && <span class="plus">+{added}</span>}{" "}
      {removed > 0 && <span class="minus">−{removed}</span>}
    </span>
  );
}

function Lines({ run, from, to }: { run: Run; from?: number; to?: number }) {
  return (
    <div class={run.changed ? "run edit" : "run same"}>
      {run.before.slice(from, to).map((line) => (
        <Numbered {...line} class="before" />
      ))}
      {run.after.slice(from, to).map((line) => (
        <Numbered {...line} class="after" />
      ))}
    </div>
  );
}

function Unchanged({ run, isFirst, isLast }: { run: Run; isFirst: boolean; isLast: boolean }) {
  const from = isFirst ? 0 : CONTEXT;
  const to = run.after.length - (isLast ? 0 : CONTEXT);
  if (to - from <= CONTEXT) return <Lines run={run} />;
  return (
    <>
      <Lines run={run} to={from} />
      <details class="fold">
        <summary>{to - from} unchanged lines</summary>
        <Lines run={run} from={from} to={to} />
      </details>
      <Lines run={run} from={to} />
    </>
  );
}
