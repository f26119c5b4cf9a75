# true confines bash: it writes only in the working folder, and has no network. To let it reach some
# hosts over HTTP and HTTPS, write { allow_hosts: [example.com, "*.example.org", "localhost:8080"] }.
sandbox: false
