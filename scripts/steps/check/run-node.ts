// Runs a program on this same Node and collects what it prints, whether or not it succeeds.

import { execFile } from "node:child_process";

const TIME_LIMIT_MS = 5 * 60_000;

export function runNode(folder: string, args: string[], env: Record<string, string> = {}) {
  const options = {
    cwd: folder,
    env: { ...process.env, ...env, NO_COLOR: "1" },
    timeout: TIME_LIMIT_MS,
    maxBuffer: Number.POSITIVE_INFINITY,
  };
  return new Promise<{ succeeded: boolean; output: string; complaint: string }>((resolve) => {
    execFile(process.execPath, args, options, (error, output, complaint) => {
      resolve({ succeeded: !error, output, complaint: complaint.trim() });
    });
  });
}
