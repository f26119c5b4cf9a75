# Set up with `docker compose run --rm brine init`, then start with `docker compose up -d`.
services:
  brine:
    # The Dockerfile gives it a user other than root, and an init.
    build: .
    restart: unless-stopped
    # For the feature: api
    ports:
      # Without the address, Docker would open the port to every network, past most firewalls.
      - "127.0.0.1:8000:8000"
    volumes:
      - workspace:/data
    # A stopping server takes up to 30 seconds to finish what is under way.
    stop_grace_period: 45s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # For the feature: postgres
    depends_on:
      postgres: { condition: service_healthy, required: false }

  # For the feature: postgres
  # `--profile postgres` adds these two. It needs POSTGRES_PASSWORD in the environment, and
  # `storage.url: postgres://brine:<that password>@postgres/brine` in config.user.yaml.
  worker:
    profiles: [postgres]
    build: .
    command: [server, --role, worker]
    deploy: { replicas: 2 }
    restart: unless-stopped
    # A worker has no API to ask.
    healthcheck: { disable: true }
    volumes:
      - workspace:/data
    stop_grace_period: 45s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    depends_on:
      postgres: { condition: service_healthy }

  # For the feature: postgres
  postgres:
    profiles: [postgres]
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: brine
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=brine]
      interval: 5s
    volumes:
      - database:/var/lib/postgresql/data

volumes:
  workspace:
  # For the feature: postgres
  database:
