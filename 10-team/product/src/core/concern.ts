// A reason why one call needs consent, though its tool may not always ask.

export interface Concern {
  /** Consent "for this chat" covers only calls with the same tool and the same kind of concern. */
  kind: string;
  /** A sentence or two for the person who is asked. */
  reason: string;
  /** How to do the job without consent. The model gets this first. If it repeats the call, a person is asked. */
  advice?: string;
  /** Ask even if a rule saved with "always", such as `bash(cat *)`, covers the call. */
  overridesSaved?: boolean;
}
