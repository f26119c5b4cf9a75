// /undo, /redo and /diff.
import type { Command } from "../../../../src/core/command.ts";
import type { Caller } from "../../../../src/core/loop.ts";
import type { Session } from "../../../../src/core/session.ts";
import type { Request } from "./history.ts";
import type { Service } from "./service.ts";

export type Act = (service: Service, request: Request) => Promise<string>;

export function undoCommands(run: (session: Session, caller: Caller, act: Act) => Promise<string>) {
  function reversal(name: "undo" | "redo", description: string): Command {
    return {
      name,
      usage: "[force]",
      description,
      complete: () => ["force"],
      async execute(args, session, caller) {
        if (!/^(force)?$/i.test(args)) throw new Error(`Write /${name}, or /${name} force.`);
        return await run(session, caller, (service, request) =>
          service[name](request, args !== ""),
        );
      },
    };
  }

  const diff: Command = {
    name: "diff",
    usage: "[file]",
    description: "Show the changes that /undo would reverse",
    execute: (args, session, caller) =>
      run(session, caller, (service, request) => service.diff(request, args)),
  };

  return [
    reversal("undo", "Put back the files that the last turn changed"),
    reversal("redo", "Reverse the last /undo"),
    diff,
  ];
}
