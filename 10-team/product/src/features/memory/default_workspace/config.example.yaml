memory:
  enabled: true
  notes_bytes: 12000 # of lasting notes, which are given whole when a session opens
  recall: 5 # other passages that are recalled with each message
  # embeddings: # also search by meaning. Notes and messages are sent to this server
  #   api_base: http://localhost:11434/v1
  #   model: nomic-embed-text
  #   api_key: ... # if the server needs one
  learn: true # reflect and dream by itself
  # model: claude-haiku-5-5 # for learning. Default: the agent's own
  # These five can also be set in .env, in capitals.
  # reflect_transcript_threshold: 10 # new turns
  # dream_hour: 2
  # dream_min_observations: 20
  # dream_inactive_minutes: 30
  # transcript_retention_days: 7 # for the sessions of jobs
  remove_old_chats: false # for people's sessions too
