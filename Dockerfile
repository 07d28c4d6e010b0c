FROM python:3.11-slim-trixie

# pg_dump must be no older than the database. Trixie's is 17, as the Compose file's database is.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client \
    && rm -rf /var/lib/apt/lists/*

ENV JOURNEYMAN_DATA=/data \
    PYTHONUNBUFFERED=1

WORKDIR /src
COPY requirements.txt requirements-dev.txt ./
# The second file has the version of the PostgreSQL driver.
# hadolint ignore=DL3013
RUN pip install --no-cache-dir --requirement requirements.txt --constraint requirements-dev.txt "psycopg[binary]"

COPY pyproject.toml README.md CHANGELOG.md ./
COPY campaign campaign
COPY docs docs
COPY skills skills
COPY static static
COPY templates templates
RUN pip install --no-cache-dir --no-deps . \
    && useradd --uid 1000 --home-dir /data --no-create-home journeyman \
    && install --directory --owner journeyman --mode 700 /data

USER 1000
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import httpx; httpx.get('http://127.0.0.1:8000/healthz', trust_env=False).raise_for_status()"]
CMD ["journeyman", "serve", "--host", "0.0.0.0"]
