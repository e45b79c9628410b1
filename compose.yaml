# The site on PostgreSQL: POSTGRES_PASSWORD=letters-and-digits docker compose up --build
services:
  web:
    build: .
    ports:
      - "8000:8000"
    environment:
      DATABASE_URL: postgresql://rps:${POSTGRES_PASSWORD:?choose a password}@database/rps
      BASE_URL: ${BASE_URL:-}
      TRUSTED_PROXIES: ${TRUSTED_PROXIES:-0}
      TZ: ${TZ:-UTC}
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped

  database:
    image: docker.io/library/postgres:17
    environment:
      POSTGRES_USER: rps
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "rps"]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  database:
