# Adds PostgreSQL and a second server to compose.yaml. To use it, add to .env:
#
#     COMPOSE_FILE=compose.yaml:compose.postgres.yaml
#     POSTGRES_PASSWORD=a long random one
#
# For a third server, repeat turnkeep-2, and add it to UPSTREAMS.

x-server: &server
  environment:
    TURNKEEP_STORE_DB: postgres://turnkeep@postgres/turnkeep
    PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD to a long random password}
    TURNKEEP_BACKUPS_FOLDER: ''
    TURNKEEP_SERVER_STOP_DELAY_SECONDS: 3
  depends_on:
    postgres: { condition: service_healthy }
  networks: [default, database]

services:
  turnkeep: *server

  turnkeep-2:
    <<: *server
    extends: { file: compose.yaml, service: turnkeep }

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: turnkeep
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    networks: [database]
    shm_size: 256mb
    stop_grace_period: 1m
    healthcheck:
      # Over TCP, since the image first runs a server on its socket alone, to set itself up.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=turnkeep]
      interval: 5s
      start_period: 5m
    logging:
      driver: local

  caddy:
    environment:
      UPSTREAMS: turnkeep:3000 turnkeep-2:3000
    volumes:
      - ./Caddyfile.several:/etc/caddy/Caddyfile:ro

networks:
  database:
    internal: true

volumes:
  postgres:
