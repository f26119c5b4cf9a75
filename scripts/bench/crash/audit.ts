// Compares what was asked of the server with what came of it.

export interface Said {
  chat: string;
  text: string;
}

export interface Evidence {
  /** In the order in which they were sent. The text of each is a label, such as chat-12. */
  messages: Said[];
  replies: Said[];
  jobs: string[];
  /** The number of each, which is that of the message that asked for it. */
  teammates: Set<string>;
  approved: Set<string>;
  /** A label for each time that a tool ran. */
  ran: string[];
  unreadable: string[];
}

/** For each promise, the cases in which it was broken. */
export function audit(evidence: Evidence): Record<string, string[]> {
  const { messages, replies, ran } = evidence;
  const answersIn = (said: Said[]) =>
    said.flatMap(({ text }) => text.match(/(?<=done:)\S+/g) ?? []);
  const answered = new Set(answersIn(replies));
  const missing = (labels: string[]) => labels.filter((label) => !answered.has(label));
  const chats = [...Map.groupBy(messages, ({ chat }) => chat)].map(([chat, sent]) => {
    const labels = sent.map(({ text }) => text);
    const heard = new Set(answersIn(replies.filter((reply) => reply.chat === chat)));
    return { labels, heard: [...heard].filter((label) => labels.includes(label)) };
  });
  const twice = ran.filter((label, index) => ran.indexOf(label) !== index);

  return {
    "messages unanswered": chats.flatMap(({ labels, heard }) =>
      labels.filter((label) => !heard.includes(label)),
    ),
    "answers out of order": chats.flatMap(({ labels, heard }) =>
      heard.filter(
        (label, index) => labels.indexOf(label) < labels.indexOf(heard[index - 1] ?? ""),
      ),
    ),
    "sessions unreadable": evidence.unreadable,
    "approved calls run twice": twice.filter((label) => label.startsWith("ask-")),
    "other calls run twice": twice.filter((label) => !label.startsWith("ask-")),
    "approvals with no outcome": missing([...evidence.approved].map((id) => `outcome-${id}`)),
    "jobs with no result": missing(evidence.jobs),
    "teammates with no report": missing([...evidence.teammates].map((each) => `report-${each}`)),
  };
}
