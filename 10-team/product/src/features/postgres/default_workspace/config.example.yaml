# storage: # for several machines. Without a url, all is in files and SQLite.
#   url: ${DATABASE_URL} # postgres://user:password@host/database
#   turns_per_worker: 16 # at once
