memory:
  enabled: true
  recall: 5 # passages that are recalled with each message
  learn: true # reflect and dream by itself
  # model: claude-haiku-5-5 # for learning. Default: the agent's own
  # These five can also be set in .env, in capitals.
  # reflect_transcript_threshold: 10 # new turns
  # dream_hour: 2
  # dream_min_observations: 20
  # dream_inactive_minutes: 30
  # transcript_retention_days: 7 # for the sessions of jobs
  remove_old_chats: false # for people's sessions too
