// Checks of the chat platforms: their owners, their settings, delivery and bindings.

import { channelsIn, type LoginContext } from "../../base/channels/define.ts";
import { createChats } from "../../base/channels/index.ts";
import { platformSettingsOf } from "../../base/channels/settings.ts";
import { describeError } from "../../lib/errors.ts";
import { COMMAND } from "../../lib/name.ts";
import { didYouMean } from "../../lib/nearest.ts";
import { type Check, listOf, type Say } from "./checks.ts";
import { needAgent } from "./definitions.ts";
import type { Subject } from "./subject.ts";

const PAIR = `Start \`${COMMAND} server\` and send the bot its /pair code, or add yourself to owner.md.`;

/** The platforms that are turned on, each with its settings. */
function platformsOn(subject: Subject) {
  if (!subject.config.channels.enabled) return [];
  return channelsIn(subject.options.definitions).flatMap((platform) => {
    const settings = platformSettingsOf(subject, platform.name);
    return settings?.enabled ? { platform, name: platform.name, settings } : [];
  });
}

function chatsOf(subject: Subject, say: Say) {
  return createChats(subject, subject.reading(say), subject.agents(say));
}

/** For `--live`: a login to each platform that is on. */
export function loginChecks(
  subject: Subject,
  guards: Pick<LoginContext, "serverMayRun" | "consents">,
): Check[] {
  const { options, config, env } = subject;
  return platformsOn(subject).map(({ platform, name, settings }) => ({
    name,
    fix: `Follow the advice above, or check channels.${name}.`,
    async run(say) {
      if (!platform.checkLogin) return say.note("Not tried, as this platform has no login test.");
      // The `owner` check has already reported any mistake in these files.
      const owners = chatsOf(subject, { ...say, warning() {}, fault() {} }).people.owners();
      await platform.checkLogin(settings, say, { options, config, env, owners, ...guards });
    },
  }));
}

export function chatChecks(subject: Subject): Check[] {
  const { config } = subject;
  const known = channelsIn(subject.options.definitions).map(({ name }) => name);
  const platforms = platformsOn(subject);
  const on = platforms.map(({ name }) => name);

  function owners(say: Say): void {
    const identities = chatsOf(subject, say).people.owners();
    say.ok(identities.length > 0 ? listOf(identities, "owner") : "None on any chat platform");
    for (const identity of identities) {
      const [platform = ""] = identity.split(":");
      const hint = known.includes(platform) ? "" : didYouMean(platform, known);
      if (hint) say.warning(`The owner ${identity} is on no known platform.${hint}`);
    }
  }

  function channels(say: Say): void {
    say.ok(listOf(on, "channel"));
    const identities = chatsOf(subject, say).people.owners();
    for (const { platform, name, settings } of platforms) {
      platform.check?.(settings, say, subject);
      const isOwned = identities.some((identity) => identity.startsWith(`${name}:`));
      if (!isOwned) say.warning(`${name} has no owner.`, PAIR);
      if (settings.allowed_user_ids.includes("*")) {
        say.note(`Anyone on ${name} can chat, at your cost, up to plain users' daily allowance.`);
      }
    }
  }

  function delivery(say: Say): void {
    const place = chatsOf(subject, say).home.place();
    const platform = config.channels.default_platform?.toLowerCase() ?? place?.platform;
    if (platform && platform !== "cli" && !config.channels.enabled) {
      say.note(`Nothing goes to ${platform} while channels.enabled is false.`);
    } else if (platform && platform !== "cli" && !on.includes(platform)) {
      const key = config.channels.default_platform ? "default_platform" : "default_delivery_source";
      say.fault(`${key} names ${platform}, which is not on.${didYouMean(platform, on)}`);
    } else if (place) {
      say.ok(`Unprompted messages go to ${place.platform}:${place.chat}`);
    } else if (on.length > 0) {
      say.note("Unprompted messages have no chat to go to until an owner writes to the bot.");
    }
  }

  async function bindings(say: Say): Promise<void> {
    const routes = chatsOf(subject, say).routing;
    const all = routes.bindings();
    const described = all.map(({ value, agent }) => `${value} → ${agent}`);
    say.ok(listOf(described, "binding"));
    for (const { agent, value } of all) {
      needAgent(subject, agent, `The binding ${value}`, say);
      await routes.check(value).catch((error) => say.fault(describeError(error)));
    }
  }

  return [
    { name: "owner", fix: "Correct that line of owner.md or config.runtime.yaml.", run: owners },
    {
      name: "channels",
      fix: `Run \`${COMMAND} init\`, or check channels in the config.`,
      run: channels,
    },
    { name: "delivery", fix: "Turn that channel on, or name another.", run: delivery },
    { name: "bindings", fix: "Correct it in routing.bindings.", run: bindings },
  ];
}
