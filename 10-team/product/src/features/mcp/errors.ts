// Errors that guarantee that a call did not run on the server.

export class NotRunError extends Error {}

/** The server no longer knows the session, so the call can be sent in a new one. */
export class SessionExpiredError extends NotRunError {}
