services:
  basecase:
    build: .
    environment: # compose fills these in from .env
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Copy .env.example to .env, and put the token in it}
      DATABASE_URL: ${DATABASE_URL:-}
      LOG_LEVEL: ${LOG_LEVEL:-INFO}
      RUN_CODE: ${RUN_CODE:-}
      PRIVACY_URL: ${PRIVACY_URL:-}
      DISCORD_PROXY: ${DISCORD_PROXY:-}
      SHARD_COUNT: ${SHARD_COUNT:-}
      SHARD_IDS: ${SHARD_IDS:-}
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy
        required: false # it runs only with its profile
    restart: unless-stopped
    init: true
    stop_grace_period: 15s
    logging:
      driver: local # it rotates, so the log cannot fill the disk

  # docs/hosting.md has the three lines of .env that turn this on. It publishes no port.
  postgres:
    profiles: [postgres]
    image: postgres:17
    environment:
      POSTGRES_USER: basecase
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=basecase]
      interval: 5s
      retries: 12
    restart: unless-stopped
    logging:
      driver: local

volumes:
  data:
  postgres:
