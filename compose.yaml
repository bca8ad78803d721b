services:
  basecase:
    build: .
    environment: # compose fills these in from .env
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Copy .env.example to .env, and put the token in it}
      LOG_LEVEL: ${LOG_LEVEL:-INFO}
    volumes:
      - data:/data
    # Docker doubles the wait before each restart, up to a minute, while the bot keeps failing.
    restart: unless-stopped
    init: true
    stop_grace_period: 15s
    logging:
      driver: local # it rotates, so the log cannot fill the disk

volumes:
  data:
