# A department's server. docs/server.md explains it. Settings go in a file named .env.
name: quizgen

x-app: &app
  build: .
  restart: unless-stopped
  init: true
  env_file: .env
  environment:
    DATABASE_URL: postgres://quizgen:${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}@database/quizgen
    QUIZGEN_BROKER_URL: redis://broker/0

x-worker: &worker
  <<: *app
  command: worker
  volumes: [models:/models]
  depends_on:
    web: {condition: service_healthy}

services:
  web:
    <<: *app
    command: serve --host 0.0.0.0 --no-worker
    # Loopback only: the TLS proxy on this host is the way in.
    ports: ["127.0.0.1:8000:8000"]
    volumes: [data:/data]
    depends_on:
      database: {condition: service_healthy}
      broker: {condition: service_started}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/health')"]
      interval: 10s
      start_period: 60s

  worker: *worker

  gpu-worker:
    <<: *worker
    profiles: [gpu]
    build: {context: ., args: {GPU: "1"}}
    deploy:
      resources:
        reservations:
          devices: [{driver: nvidia, count: 1, capabilities: [gpu]}]

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: quizgen
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, quizgen]
      interval: 5s

  # It holds nothing that matters, so it saves nothing.
  broker:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

volumes:
  data:
  database:
  models:
