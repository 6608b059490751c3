# Turnkeep behind Caddy, which gets the certificate. In this folder:
#
#     echo DOMAIN=games.example.org >.env && docker compose up -d
name: turnkeep

services:
  turnkeep:
    build: ../..
    restart: unless-stopped
    environment:
      TURNKEEP_SERVER_PUBLIC_URL: https://${DOMAIN:?set DOMAIN to the name of your server}
      # Wherever Docker puts Caddy. Nothing else can call, since this port is not published.
      TURNKEEP_SERVER_TRUSTED_PROXIES: 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16
      TURNKEEP_BACKUPS_FOLDER: /data/backups
    volumes:
      - data:/data
    read_only: true
    tmpfs: /tmp
    cap_drop: [ALL]
    security_opt: ['no-new-privileges:true']
    stop_grace_period: 15s
    logging:
      driver: local # which rotates its files

  caddy:
    image: caddy:2
    restart: unless-stopped
    depends_on: [turnkeep]
    environment:
      DOMAIN: ${DOMAIN}
      UPSTREAM: turnkeep:3000
    ports: ['80:80', '443:443', '443:443/udp']
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

# On a network of IPv4 alone, Docker passes IPv6 visitors on from its own address, and they would
# all share one limit. This needs Docker 27 or later: hosting.md says what to do with an earlier one.
networks:
  default:
    enable_ipv6: ${IPV6:-true}

volumes:
  data:
  certificates:
