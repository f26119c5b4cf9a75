mcp:
  wait_seconds: 10 # how long a turn waits for the servers
  # servers:
  #   files:
  #     command: npx
  #     args: [-y, "@modelcontextprotocol/server-filesystem", /srv/notes]
  #     env: {LOG_LEVEL: error}
  #     cwd: . # from the workspace
  #     tools: [read_text_file, list_directory] # default: all
  #   tracker:
  #     url: https://tracker.example.com/mcp
  #     headers: {Authorization: "Bearer ${TRACKER_TOKEN}"}
  #     timeout_seconds: 60 # to connect, and for one call
  #     enabled: true
  #   wiki: # log in with `brine mcp login wiki`
  #     url: https://wiki.example.com/mcp
  #     oauth: # only if the service does not register clients by itself
  #       client_id: brine
  #       client_secret: ${WIKI_SECRET}
  #       callback_port: 8765
  #       scope: read write
  #       client_metadata_url: https://example.com/brine-client.json
