# A fleet on one machine: PostgreSQL, a server and three workers. docs/fleet.md says how to start it.
name: mortise

x-mortise: &mortise
  image: mortise
  build:
    context: ..
    dockerfile: deploy/Containerfile
  init: true
  restart: unless-stopped
  depends_on:
    database:
      condition: service_healthy

x-database: &database
  MORTISE_DATABASE: postgres://mortise:${DATABASE_PASSWORD:?Set it to letters and digits}@database/mortise

services:
  database:
    image: docker.io/library/postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: mortise
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, mortise]
      interval: 2s
      retries: 30

  server:
    <<: *mortise
    command: [serve, --host, 0.0.0.0, --port, "4747", --allow-repository, "${REPOSITORIES:-}"]
    environment: *database
    # Nothing is encrypted, so other machines should come through a proxy with TLS.
    ports:
      - 127.0.0.1:4747:4747
    healthcheck:
      test: [CMD, node, --eval, "fetch('http://127.0.0.1:4747/health').then(({ ok }) => process.exit(ok ? 0 : 1))"]
      interval: 10s

  worker:
    <<: *mortise
    command: [worker]
    environment: *database
    # MORTISE_MODEL, the provider's key, and git's credentials.
    env_file: worker.env
    deploy:
      replicas: 3
    # A call that is under way gets 20 s to finish.
    stop_grace_period: 40s
    # The sandbox makes namespaces and mounts /proc, which a container's defaults forbid.
    security_opt:
      - seccomp=unconfined
      - apparmor=unconfined
      - systempaths=unconfined

volumes:
  database:
