# Brine's server. Build it from this folder: docker build -t brine .
FROM node:24-bookworm-slim AS build
WORKDIR /build
COPY package.json ./
RUN npm install --ignore-scripts --no-audit --no-fund
COPY . .
# The image has its own Node, so the packaged one is left out. Libraries keep their optional
# dependencies, which hold their native code.
RUN npm pkg delete optionalDependencies && npm pack && mv ./*.tgz package.tgz \
    && npm install --prefix /opt/brine --ignore-scripts --no-audit --no-fund ./package.tgz

FROM node:24-bookworm-slim
# tini passes signals on and collects what the agent's shell commands leave behind.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates curl git tini \
    && rm -rf /var/lib/apt/lists/* \
    && install --directory --owner=node --group=node --mode=700 /data
COPY --from=build /opt/brine/node_modules /opt/brine/node_modules

ENV PATH=/opt/brine/node_modules/.bin:$PATH \
    BRINE_DOCKER=1 \
    BRINE_WORKSPACE=/data
# For the feature: api
# Inside a container, loopback cannot be reached from outside. Publish the port with care instead.
ENV BRINE_API_HOST=0.0.0.0 \
    BRINE_API_PORT=8000
USER node
WORKDIR /data
VOLUME /data
# For the feature: api
EXPOSE 8000
# For the feature: api
HEALTHCHECK --interval=30s --timeout=5s --start-period=20s \
    CMD curl --fail --silent --show-error --noproxy "*" "http://127.0.0.1:$BRINE_API_PORT/health"
ENTRYPOINT ["tini", "--", "brine"]
CMD ["server"]
