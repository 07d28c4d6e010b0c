# For a site that was begun from this file. Compose named its volumes docs_data and docs_database after this folder,
# and this name keeps them. A new site uses journeyman.compose.yaml.
#   docker compose -f docs/compose.yaml up --build
name: docs

include:
  - journeyman.compose.yaml
