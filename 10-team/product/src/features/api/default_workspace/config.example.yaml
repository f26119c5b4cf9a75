api: # under server. BRINE_API_HOST and BRINE_API_PORT win over these.
  enabled: true
  host: 127.0.0.1
  port: 8000 # 0 picks a free one
  allowed_origins: [] # for a proxy that changes the Host header
