FROM debian:12-slim AS build
WORKDIR /src
# The packages first, so that a change of the sources keeps this layer.
COPY scripts/lib scripts/lib
RUN bash -c 'source scripts/lib/common.sh && require_packages build_needs'
COPY . .
RUN meson setup build -Dpostgres=enabled && meson compile -C build && strip build/turnkeep

FROM debian:12-slim
# curl is for the health check, and brings libcurl with it.
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl libcjson1 libcsv3 \
        libglib2.0-0 libicu72 liblua5.4-0 libpq5 libqrencode4 libsodium23 libsqlite3-0 \
        libssl3 libuv1 tzdata \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /data --shell /usr/sbin/nologin turnkeep \
    && install -d -o turnkeep -g turnkeep -m 0700 /data
COPY --from=build /src/build/turnkeep /usr/local/bin/turnkeep

USER 10001:10001
WORKDIR /data
VOLUME /data
ENV TURNKEEP_SERVER_LISTEN=0.0.0.0:3000 TURNKEEP_STORE_DB=/data/turnkeep.db
EXPOSE 3000
HEALTHCHECK --interval=10s --timeout=5s --start-period=10m \
    CMD curl --fail --silent "http://127.0.0.1:${TURNKEEP_SERVER_LISTEN##*:}/healthz" || exit 1
ENTRYPOINT ["turnkeep"]
CMD ["serve"]
