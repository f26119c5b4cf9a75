// What the console's own routes return. The page imports these types.

export interface ConsoleSettings {
  /** Of the files that the server has now. A page that was loaded before an upgrade has another. */
  version: string;
  /** The owner's zone. Null if they have none, so that the page uses the browser's. */
  timezone: string | null;
  limits: { message_bytes: number; attachment_bytes: number; request_bytes: number };
}
