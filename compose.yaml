# A server for the phones on your network: docker compose up -d
# Settings go in a file .env beside this one. See docs/hosting.md, also for https.
name: scoresheet # so that the volume is found again if this folder is renamed

services:
  scoresheet:
    build: .
    ports:
      # With an https address, only a proxy on this machine may reach it.
      - "${SCORESHEET_ORIGIN:+127.0.0.1:}${SCORESHEET_PORT:-7776}:7776"
    environment:
      SCORESHEET_ADDRESS: ${SCORESHEET_ADDRESS:-}
      SCORESHEET_ORIGIN: ${SCORESHEET_ORIGIN:-}
    env_file:
      - path: .env
        required: false
    volumes:
      - data:/data
    restart: unless-stopped
    init: true
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true

volumes:
  data:
