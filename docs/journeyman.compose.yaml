# Journeyman on PostgreSQL. Set POSTGRES_PASSWORD (letters and digits) and JOURNEYMAN_URL, then:
#   docker compose -f docs/journeyman.compose.yaml up --build
name: journeyman

services:
  journeyman:
    build: ..
    command: ["journeyman", "serve", "--host", "0.0.0.0", "--workers", "2"]
    environment:
      DATABASE_URL: postgres://journeyman:${POSTGRES_PASSWORD:?}@database/journeyman
      JOURNEYMAN_URL: ${JOURNEYMAN_URL:-}
      JOURNEYMAN_PROXY: ${JOURNEYMAN_PROXY:-}
    # To publish another port, change the first 8000, and give the address in JOURNEYMAN_URL.
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["data:/data"]
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: journeyman
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "journeyman"]
      interval: 5s
    restart: unless-stopped

volumes:
  data:
  database:
