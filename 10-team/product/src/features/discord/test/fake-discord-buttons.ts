// The fake Discord's buttons: what it refuses in them, and the interaction that a press makes.

export function buttonRefusal(rows = []) {
  const buttons = rows.flatMap(({ components }) => components);
  const within = ({ length } = "", most) => length >= 1 && length <= most;
  const isRow = ({ type, components }) => type === 1 && within(components, 5);
  const isButton = ({ type, style }) => type === 2 && style >= 1 && style <= 4;
  const ids = new Set(buttons.map(({ custom_id }) => custom_id));
  return (
    ((rows.length > 5 || !rows.every(isRow)) && "Must be up to 5 rows of 1 to 5 components.") ||
    (!buttons.every(isButton) && "Must be a button with a style from 1 to 4.") ||
    (!buttons.every(({ label }) => within(label, 80)) && "A label must be 1 to 80 long.") ||
    (![...ids].every((id) => within(id, 100)) && "A custom_id must be 1 to 100 long.") ||
    (ids.size < buttons.length && "Component custom id cannot be duplicated")
  );
}

export function fakeButtons({ gateway, bot, newId, channelOf }) {
  const shown = [];
  const expired = new Set();
  const [answered, tooLate] = [[], []];
  return {
    answered,
    tooLate,

    show(message) {
      const buttons = message.components.flatMap(({ components }) => components);
      shown.push(...buttons.map((button) => ({ ...button, message })));
      return buttons.map(({ label, custom_id }) => ({ label, line: custom_id }));
    },

    press(label, { user: userId, late }) {
      const button = shown.findLast((each) => each.label === label);
      if (!button) throw new Error(`No message has a button "${label}".`);
      const id = newId();
      if (late) expired.add(id);
      const user = { id: userId, username: "person", discriminator: "0" };
      const channel = channelOf(button.message.channel_id);
      const { guild_id } = channel;
      const interaction = {
        id,
        type: 3,
        token: `token-${id}`,
        application_id: bot.id,
        channel_id: channel.id,
        channel: guild_id ? channel : { ...channel, recipients: [user] },
        ...(guild_id ? { guild_id, member: { user, roles: [], permissions: "0" } } : { user }),
        message: button.message,
        data: { component_type: 2, custom_id: button.custom_id },
        app_permissions: "0",
        entitlements: [],
        authorizing_integration_owners: {},
      };
      const deliver = () => gateway.dispatch("INTERACTION_CREATE", interaction);
      deliver();
      return deliver;
    },

    answer(id, token, { type }) {
      if (expired.has(id)) tooLate.push(id);
      if (expired.has(id) || token !== `token-${id}`) {
        throw { status: 404, code: 10062, message: "Unknown interaction" };
      }
      if (answered.includes(id)) {
        throw { status: 400, code: 40060, message: "Interaction has already been acknowledged." };
      }
      // Any other answer would post or change a message, or promise to.
      if (type !== 6) throw { status: 400, code: 50035, message: "Invalid Form Body" };
      answered.push(id);
    },
  };
}
