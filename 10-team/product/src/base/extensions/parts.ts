// What the extensions' host needs of the front end and of the app.
import type { Command } from "../../../../src/core/command.ts";
import type { Inbox } from "../../../../src/core/inbox.ts";
import type { Sender } from "../../../../src/core/sender.ts";
import type { Session } from "../../../../src/core/session.ts";
import type { Tool, Ui } from "../../../../src/core/tool.ts";
import type { PiEvent } from "../../compat/pi-types.ts";
import type { Limits } from "../../config/limits.ts";
import type { Prices } from "../../core/prices.ts";
import type { Env } from "../../lib/env.ts";
import type { Sessions } from "../sessions/index.ts";
import type { ExtensionError, ExtensionUI, Mode } from "./types.ts";

export interface Front extends Pick<ExtensionUI, "notify" | "getEditorText" | "setEditorText"> {
  mode: Mode;
  cwd: string;
  /** For a question that is asked outside any turn or command. */
  ui(): Ui | undefined;
  /** Whether a message that is put in the inbox will be answered. */
  takesMail(): boolean;
  /** To a program that is listening. */
  emit(event: PiEvent | ExtensionError): void;
  warn(text: string): void;
  secrets(session?: Session): string[];
  env: Env;
}

/** The workspace's extensions load before the config is read, so these come later. */
export interface Parts {
  config: { prices: Prices; limits: Limits };
  sessions: Pick<Sessions, "create">;
  sessionFolder: string;
  isSaved: boolean;
  inbox: Inbox;
  builtIn: { tools(): Tool[]; commands(): Command[] };
  systemPrompt(session: Session, sender: Sender): string;
  now(): Date;
}
