# Puts Caddy in front, for https. Copy it to compose.override.yaml, beside compose.yaml.
services:
  scoresheet:
    ports: !reset [] # only the proxy may reach it

  caddy:
    image: caddy:2
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    environment:
      SCORESHEET_ORIGIN: ${SCORESHEET_ORIGIN:?put your https address in .env}
      SCORESHEET_PROCESSES: scoresheet:7776
    volumes:
      - ./docs/hosting/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      - scoresheet
    restart: unless-stopped

volumes:
  certificates:
