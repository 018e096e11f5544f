# A server or a worker. It has no coding agent: add yours in an image that starts from this one.
FROM node:20-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm ci --no-audit --no-fund && npm pack --pack-destination /tmp

FROM node:20-bookworm-slim
RUN apt-get update \
  && apt-get install --yes --no-install-recommends \
    bubblewrap ca-certificates chromium-headless-shell fonts-noto-cjk git openssh-client procps tini \
  && rm -rf /var/lib/apt/lists/*
COPY --from=build /tmp/zeus-orchestrator-*.tgz /tmp/
RUN npm install --global --no-audit --no-fund /tmp/zeus-orchestrator-*.tgz && rm /tmp/*.tgz \
  && install --directory --owner node /data
USER node
ENV ZEUS_HOME=/data ZEUS_LOG_LEVEL=info
VOLUME /data
EXPOSE 4747
ENTRYPOINT ["tini", "--", "zeus"]
CMD ["serve", "--host", "0.0.0.0"]
