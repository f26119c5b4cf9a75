# The site is a project of its own, so that installing the course does not install its libraries.
allowBuilds:
  # Its program comes in a package for each platform, and runs without the install script.
  esbuild: false
