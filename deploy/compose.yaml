# Caddy for TLS, two servers and a durable Redis. In this folder:
#   echo DUELHALL_DOMAIN=duel.example.org > .env && docker compose up --detach --build
name: duelhall

x-server: &server
  build:
    context: ..
    dockerfile: deploy/Dockerfile
    args: [DUELHALL_BUILD_PAGE, NPM_CONFIG_REGISTRY]
  environment:
    DUELHALL_REDIS_URL: redis://redis:6379
    # The servers publish no port, so a connection from these private networks can only come from Caddy.
    DUELHALL_TRUSTED_PROXY: 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 fc00::/7
    DUELHALL_LOG_FORMAT: json
    DUELHALL_METRICS_HOST: all
    DUELHALL_METRICS_PORT: "9765"
  depends_on:
    redis:
      condition: service_healthy
  networks: [front, back]
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 65536
  stop_grace_period: 30s
  restart: unless-stopped
  logging: &logging
    driver: local

services:
  caddy:
    image: caddy:2
    environment:
      DUELHALL_DOMAIN: ${DUELHALL_DOMAIN:?Set it to this host's public name}
      DUELHALL_PATH: ${DUELHALL_PATH:-}
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    networks: [front]
    ulimits:
      nofile: 131072
    restart: unless-stopped
    logging: *logging

  server-a: *server
  server-b: *server

  redis:
    image: redis:8
    command:
      - redis-server
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --maxmemory
      - ${REDIS_MAXMEMORY:-1gb}
      - --maxmemory-policy
      - noeviction
    volumes: ["redis:/data"]
    networks: [back]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      start_period: 1m
    restart: unless-stopped
    logging: *logging

networks:
  front:
    # Without it Docker relays IPv6 connections itself, and Caddy sees them all come from one address.
    enable_ipv6: true
  back:
    internal: true

volumes:
  caddy:
  redis:
