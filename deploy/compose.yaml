# The three parts with PostgreSQL and Redis, for nginx on the host (nginx.conf) to stand in front of.
# Set SITE_URL, EMAIL_URL, SECRET_KEY and POSTGRES_PASSWORD (letters and digits), then: docker compose up -d
name: trashed

x-part: &part
  build: {context: .., dockerfile: deploy/Dockerfile}
  restart: unless-stopped
  environment:
    SITE_URL: ${SITE_URL:?}
    EMAIL_URL: ${EMAIL_URL:?}
    SECRET_KEY: ${SECRET_KEY:?}
    DEFAULT_FROM_EMAIL: ${DEFAULT_FROM_EMAIL:-}
    DATABASE_URL: postgres://trashed:${POSTGRES_PASSWORD:?}@postgres/trashed
    REDIS_URL: redis://redis:6379/0
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_started}

services:
  migrate:
    <<: *part
    command: migrate
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}
  web:
    <<: *part
    command: web --host 0.0.0.0 --workers 2
    ports: ["127.0.0.1:8000:8000"]
    stop_grace_period: 15s
  worker:
    <<: *part
    command: worker
  beat:
    <<: *part
    command: beat
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: trashed
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username trashed
      interval: 2s
      retries: 30
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""]

volumes:
  postgres:
