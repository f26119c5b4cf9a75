#   wechat: # log in with server --scan
#     allowed_user_ids: []
