approvals: # under server, a call that would ask waits in the approval inbox
  expire_hours: 24
  # webhook: https://example.com/hook # is posted each new request; or { url, format: text, token }
