# Copy this file to config.user.yaml and keep the lines that you want to change.
# Any value may be ${NAME}, which is read from the environment or from .env.

default_agent: pickle

# Relative to the workspace, or absolute.
agents_path: agents
skills_path: skills
history_path: .history
prompts_path: prompts

llm:
  provider: anthropic
  model: claude-sonnet-5-6
  max_tokens: 32000 # for one reply, thinking included
  # thinking: medium # off, minimal, low, medium, high, xhigh or max
  # api_key: ${MY_KEY} # default: ANTHROPIC_API_KEY
  # api_base: http://localhost:11434 # any server that speaks the Messages API
  # temperature: 0.7 # accepted, but not sent: the Messages API refuses it
# What /model offers, and Ctrl-P cycles through.
# enabled_models: [claude-sonnet-5-6, claude-opus-5-6:high]

theme: dark # dark, light, or the name of a file in themes/

tools:
  permissions: # allow, ask or deny, for any tool
    bash: ask

limits:
  message_bytes: 1048576
  file_bytes: 1048576 # a definition, such as AGENT.md
  attachment_bytes: 20971520 # a file that is held whole, to edit or to attach
  output_lines: 2000 # of one tool result
  output_bytes: 51200
  model_calls: 100 # in one turn
  shell_seconds: 120
