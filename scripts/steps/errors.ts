// The error that the tool shows as plain advice, without a stack trace.

export class StepsError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
