# Copy this file to config.user.yaml and keep the lines that you want to change.
# Any value may be ${NAME}, which is read from the environment or from .env.

default_agent: pickle
# timezone: Europe/Berlin # default: this machine's. Each person can set their own with /timezone

# Relative to the workspace, or absolute.
agents_path: agents
skills_path: skills
history_path: .history
prompts_path: prompts
logging_path: .logs
crons_path: crons
memories_path: memories

llm:
  provider: anthropic # or openai, gemini, deepseek, zai, ollama, openrouter or other
  model: claude-sonnet-5-6
  max_tokens: 32000 # for one reply, thinking included
  # thinking: medium # off, minimal, low, medium, high, xhigh or max
  # api_key: ${MY_KEY} # default: ANTHROPIC_API_KEY
  # workspace_id: wrkspc_01AB # for an Anthropic key that needs one; default: ANTHROPIC_WORKSPACE_ID
  # api_base: http://localhost:11434 # moves the provider's address
  # temperature: 0.7 # not sent to anthropic, which refuses it
  # context_window: 32768 # default: known for the models in the catalogue, else 128000
# compact_threshold: 160000 # tokens; default: the smaller of this and 80% of the window
compact_micro_age: 8 # tool results older than this many rounds are cleared
compaction:
  enabled: true
  reserve_tokens: 16384 # left free for the reply
  keep_recent_tokens: 20000 # left as they are by a summary

# fallback_models: [claude-haiku-5-5, openai/gpt-6-luna]
retry:
  enabled: true
  max_retries: 3 # for each key with each model; spare keys go in keys.json

# budget:
#   unattended_usd: 5 # a day, for background work and plain users; these two are the defaults
#   unattended_tokens: 2000000 # the same, for models with no price
#   daily_usd: 5 # for everything, your own chats too
#   daily_tokens: 5000000
# prices: # dollars for a million tokens
#   my-model: { input: 1, output: 4, cache_read: 0.1, cache_write: 1.25 }

# What /model offers, and Ctrl-P cycles through.
# enabled_models: [claude-sonnet-5-6, claude-opus-5-6:high]

theme: dark # dark, light, or the name of a file in themes/

tools:
  permissions: # allow, ask or deny, for any tool
    bash: ask
    # "bash(git status *)": allow # these commands run unasked
    # "bash(git push *)": deny # wins over every allow, and over --yes

dm_scope: per-guild # one session for each group; or per-guild-peer, for each person in it; or main
# routing:
#   bindings:
#     - { agent: pickle, value: "platform-cli:.*" }

packages: [] # such as npm:name@1.2.0 or git:host/path@v1. `brine install` fetches them

limits:
  message_bytes: 1048576
  file_bytes: 1048576 # a definition, such as AGENT.md
  attachment_bytes: 20971520 # a file that is held whole, to edit or to attach
  request_bytes: 33554432 # a request over the network, or an RPC line
  output_lines: 2000 # of one tool result
  output_bytes: 51200
  waiting_messages: 100 # in one conversation
  jobs_per_user: 10 # scheduled jobs of one plain user
  waiting_approvals: 10 # open requests from one conversation
  delegation_depth: 3 # helpers within helpers
  mail_hops: 30 # mails between agents, since a person last spoke
  teammates: 8 # running at once in one team
  model_calls: 100 # for one message, and all that it starts
  shell_seconds: 120
  search_seconds: 30 # for one glob, grep or ls
  page_bytes: 5242880 # a web page, both as it is sent and unpacked
  web_seconds: 30 # for one download, redirects included

# channels: # for `brine server`. Each platform also takes enabled, default_chat_id and api_root.
#   progress: true # a long turn shows its step and its reply so far, in one message
#   default_platform: cli # a platform's name. With the next line, where unprompted messages go
#   default_chat_id: "123456789"
