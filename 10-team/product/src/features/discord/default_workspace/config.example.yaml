#   discord:
#     bot_token: ${DISCORD_BOT_TOKEN}
