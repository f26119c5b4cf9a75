sandbox: false # true confines bash: it writes only in the working folder, and has no network
# sandbox: # the same, but these hosts can be reached over HTTP and HTTPS
#   allow_hosts: [example.com, "*.example.org", "localhost:8080"]
