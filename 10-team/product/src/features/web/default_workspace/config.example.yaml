# websearch: # default: Tavily if SEARCH_API_KEY is set, else DuckDuckGo
#   provider: brave # tavily, brave, searxng or duckduckgo
#   api_key: ${BRAVE_API_KEY}
#   api_base: http://localhost:8888 # moves the provider's endpoint; searxng needs it
#   fallback_base: https://html.duckduckgo.com # where DuckDuckGo is asked

# webread:
#   allow_hosts: [localhost:3000] # private hosts that web_fetch may read
#   provider: crawl4ai # default: builtin
#   api_base: http://localhost:11235 # the crawl4ai server
#   api_key: ${CRAWL4AI_API_TOKEN}
