packages:
  - "[0-9][0-9]-*"
failIfNoMatch: true
nodeVersion: 24.18.1
