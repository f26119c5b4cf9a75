// What Brine does with each field of a Telegram message. A field that a newer Bot API adds does not
// compile until it is listed here.
import type { Message } from "grammy/types";

type Use =
  /** `content.ts` or `inbound.ts` reads the field. */
  | "read"
  /** Metadata about how the message was sent or is displayed. Ignored. */
  | "detail"
  /** Marks a service message from Telegram, which gets no answer. */
  | "notice"
  /** A bot cannot see the field's content. The sender is told so, in these words. */
  | { unread: string };

const FIELDS: Record<keyof Message, Use> = {
  message_id: "read",
  message_thread_id: "read",
  is_topic_message: "read",
  from: "read",
  sender_chat: "read",
  chat: "read",
  date: "read",
  edit_date: "read",
  media_group_id: "read",
  text: "read",
  entities: "read",
  caption: "read",
  caption_entities: "read",
  rich_message: "read",
  forward_origin: "read",
  via_bot: "read",
  reply_to_message: "read",
  reply_to_checklist_task_id: "read",
  reply_to_poll_option_id: "read",
  reply_to_story: "read",
  external_reply: "read",
  quote: "read",
  link_preview_options: "read",
  reply_markup: "read",
  animation: "read",
  audio: "read",
  document: "read",
  live_photo: "read",
  photo: "read",
  sticker: "read",
  video: "read",
  video_note: "read",
  voice: "read",
  contact: "read",
  dice: "read",
  game: "read",
  poll: "read",
  venue: "read",
  location: "read",
  checklist: "read",
  invoice: "read",
  giveaway: "read",
  giveaway_winners: "read",

  story: { unread: "a story" },
  paid_media: { unread: "paid media" },
  passport_data: { unread: "Passport data" },
  web_app_data: { unread: "data from a Mini App" },
  users_shared: { unread: "a shared user" },
  chat_shared: { unread: "a shared chat" },

  guest_query_id: "detail",
  business_connection_id: "detail",
  direct_messages_topic: "detail",
  sender_tag: "detail",
  receiver_user: "detail",
  ephemeral_message_id: "detail",
  sender_boost_count: "detail",
  sender_business_bot: "detail",
  is_automatic_forward: "detail",
  is_paid_post: "detail",
  guest_bot_caller_user: "detail",
  guest_bot_caller_chat: "detail",
  has_protected_content: "detail",
  show_caption_above_media: "detail",
  has_media_spoiler: "detail",
  is_from_offline: "detail",
  author_signature: "detail",
  effect_id: "detail",
  paid_star_count: "detail",
  suggested_post_info: "detail",

  checklist_tasks_done: "notice",
  checklist_tasks_added: "notice",
  poll_option_added: "notice",
  poll_option_deleted: "notice",
  community_chat_added: "notice",
  community_chat_removed: "notice",
  community_chat_joined: "notice",
  suggested_post_approved: "notice",
  suggested_post_approval_failed: "notice",
  suggested_post_declined: "notice",
  suggested_post_paid: "notice",
  suggested_post_refunded: "notice",
  chat_owner_left: "notice",
  chat_owner_changed: "notice",
  new_chat_members: "notice",
  left_chat_member: "notice",
  new_chat_title: "notice",
  new_chat_photo: "notice",
  delete_chat_photo: "notice",
  group_chat_created: "notice",
  supergroup_chat_created: "notice",
  channel_chat_created: "notice",
  managed_bot_created: "notice",
  message_auto_delete_timer_changed: "notice",
  migrate_to_chat_id: "notice",
  migrate_from_chat_id: "notice",
  pinned_message: "notice",
  successful_payment: "notice",
  refunded_payment: "notice",
  connected_website: "notice",
  write_access_allowed: "notice",
  proximity_alert_triggered: "notice",
  boost_added: "notice",
  chat_background_set: "notice",
  forum_topic_created: "notice",
  forum_topic_edited: "notice",
  forum_topic_closed: "notice",
  forum_topic_reopened: "notice",
  general_forum_topic_hidden: "notice",
  general_forum_topic_unhidden: "notice",
  giveaway_created: "notice",
  giveaway_completed: "notice",
  gift: "notice",
  gift_upgrade_sent: "notice",
  unique_gift: "notice",
  paid_message_price_changed: "notice",
  direct_message_price_changed: "notice",
  video_chat_scheduled: "notice",
  video_chat_started: "notice",
  video_chat_ended: "notice",
  video_chat_participants_invited: "notice",
};
const USES = new Map(Object.entries(FIELDS));

export function isNotice(message: Message): boolean {
  return Object.keys(message).some((field) => USES.get(field) === "notice");
}

export function unreadIn(message: Partial<Message>): string[] {
  return Object.keys(message).flatMap((field) => {
    const use = USES.get(field);
    return typeof use === "object" ? use.unread : [];
  });
}
