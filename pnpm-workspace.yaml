packages:
  - "[0-9][0-9]-*"
failIfNoMatch: true
nodeVersion: 24.18.1
allowBuilds:
  # A test uses mdbase without its cache, which is all that needs this native module.
  better-sqlite3: false
