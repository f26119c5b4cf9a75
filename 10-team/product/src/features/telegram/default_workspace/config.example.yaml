#   telegram:
#     bot_token: ${TELEGRAM_BOT_TOKEN}
#     allowed_user_ids: [] # plain users; ["*"] is everybody. The owner pairs, or is in owner.md.
