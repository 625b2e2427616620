# docker compose up --build --detach --scale worker=4
#
# Keys and tokens come from .env. council.yaml, if there is one, and lenses/ are built into the
# image, so run the command again after changing them.
name: council

x-council: &council
  build: .
  env_file:
    - path: .env
      required: false
  environment:
    # Redis and PostgreSQL publish no port. Keep the password to letters and digits: it is in a URL.
    DATABASE_URL: postgres://council:${POSTGRES_PASSWORD:-council}@postgres:5432/council
    REDIS_URL: redis://redis:6379
    COUNCIL_DATA_DIR: /data
    HOST: 0.0.0.0
    PORT: "3000"
    # Time for model calls that are already being paid for to finish.
    SHUTDOWN_SECONDS: "100"
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
  init: true
  restart: unless-stopped
  # Longer than SHUTDOWN_SECONDS, to hand back the turns that outlast it.
  stop_grace_period: 2m
  cap_drop: [ALL]

services:
  # The gateway and the workers take their health check, GET /healthz, from the Dockerfile.
  gateway:
    <<: *council
    command: [start, --role, gateway]
    # Only Slack over HTTP needs this port. Put a TLS proxy in front of it, and pass only
    # /slack/events: /metrics and the health checks share the port.
    ports: ["127.0.0.1:${PORT:-3000}:3000"]

  worker:
    <<: *council
    command: [start, --role, worker]
    deploy:
      replicas: 2

  redis:
    image: redis:8
    user: redis
    command: [redis-server, --appendonly, "yes", --maxmemory-policy, noeviction]
    volumes: ["redis:/data"]
    restart: unless-stopped
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s
      retries: 12

  postgres:
    image: postgres:18
    user: postgres
    environment:
      POSTGRES_USER: council
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-council}
    volumes: ["postgres:/var/lib/postgresql"]
    restart: unless-stopped
    healthcheck:
      # Over TCP, because the temporary server of the first start listens on its socket only.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, council]
      interval: 5s
      retries: 12

volumes:
  postgres:
  redis:
