# transcription: # for voice notes; default: the model's own server, if the provider is openai
#   api_base: http://localhost:8001/v1 # any server with /audio/transcriptions; default: OpenAI
#   api_key: ${SPEECH_API_KEY}
#   model: whisper-1 # default: gpt-transcribe at OpenAI, whisper-1 elsewhere
#   usd_per_minute: 0 # its price, for /usage and budgets; OpenAI's prices are known
#   max_minutes: 25 # the longest recording
#   user_minutes: 30 # how much each plain user may send in a day
