// Gets a code or a message from any thrown value.

const ADVICE: Record<string, string> = {
  EACCES: "Check its permissions.",
  EPERM: "Check its permissions.",
  EROFS: "Use a folder that can be written to.",
  ENOSPC: "Free some disk space.",
  ENOENT: "Check the path.",
  ENOTDIR: "Part of that path is a file, not a folder.",
  EEXIST: "A file is in the way.",
};

/** The code of a system error, such as ENOENT. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}

/** The error's message. For a system error, adds advice on what to do. */
export function describeError(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  const advice = ADVICE[errorCode(error) ?? ""];
  return advice ? `${message}. ${advice}` : message;
}

/** The innermost cause: "connection refused", for example, rather than "fetch failed". */
export function rootCause(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause ? rootCause(error.cause) : error.message || (errorCode(error) ?? error.name);
}

/** The exit code of a program that Ctrl-C has ended. */
export const INTERRUPTED = 130;
