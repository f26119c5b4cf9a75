// How a feature adds a chat platform. The definition gives the platform a config section,
// questions in `init` and checks in `doctor`.

import * as z from "zod";
import type { Say } from "../../cli/doctor/checks.ts";
import type { Channel, PlatformSettings, Services } from "../../core/channel.ts";
import type { App } from "../app.ts";
import type { Definition, Site } from "../definition.ts";

export interface ChannelDefinition<Settings extends PlatformSettings = PlatformSettings> {
  name: string;
  /** The section under `channels`. Extend `platformSettings`. `init` asks for each required key. */
  settings: z.ZodObject & z.ZodType<Settings>;
  /** Import the platform's library in here, so that an unused platform does not slow start-up. */
  open(settings: Settings, services: Services, app: App): Channel | Promise<Channel>;

  /** The format of a user's id. It stops a name from being taken for an id in owner.md or /admin. */
  userId?: RegExp;
  /** Set if a person's direct chat has their own id, so that it is known before they write. */
  chatIdIsUserId?: boolean;
  /** The keys that hold a secret, each with its label. `init` saves these in .env. */
  secrets?: Record<string, string>;
  /** Adds settings from outside the config, such as variables. Undefined means not configured. */
  resolve?(section: Settings | undefined, site: Site): Settings | undefined;
  /** A command that `init` suggests when the platform is turned on, and the command's purpose. */
  next?: [string, string];
  /** A link that opens a chat with the bot, and sends it an invitation's code. */
  inviteLink?(settings: Settings, code: string): Promise<string>;
  /** For `doctor`. Must not use the network. */
  check?(settings: Settings, say: Say, site: Site): void;
  /** For `doctor --live`: logs in, and sends nothing. */
  checkLogin?(settings: Settings, say: Say, context: LoginContext): Promise<void>;
}

export interface LoginContext extends Site {
  /** The owners' identities, on every platform. */
  owners: string[];
  /** False only if it is certain that no server runs on this workspace. */
  serverMayRun(): Promise<boolean>;
  /** False if the person says no, or cannot be asked. */
  consents(question: string): Promise<boolean>;
}

/** A feature that is one chat platform. `more` is anything else that the feature adds. */
export function defineChannel<Settings extends PlatformSettings>(
  channel: ChannelDefinition<Settings>,
  more: Definition = {},
): Definition {
  return { ...more, channel };
}

export function channelsIn(definitions: Definition[]): ChannelDefinition[] {
  return definitions.flatMap(({ channel }) => channel ?? []);
}

/** The keys of a platform's section that have no default. */
export function requiredKeys({ settings }: ChannelDefinition): string[] {
  const keys = Object.keys(settings.shape);
  return keys.filter((key) => !z.safeParse(settings.shape[key], undefined).success);
}
