# Set up with `docker compose run --rm brine init`, then start with `docker compose up -d`.
services:
  brine:
    # The Dockerfile gives it a user other than root, an init, and a health check on /health.
    build: .
    restart: unless-stopped
    ports:
      # Without the address, Docker would open the port to every network, past most firewalls.
      - "127.0.0.1:8000:8000"
    volumes:
      - workspace:/data
    # A stopping server takes up to 30 seconds to finish what is under way.
    stop_grace_period: 45s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  workspace:
