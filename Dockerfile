FROM node:24-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY . .
RUN node scripts/build.js && npm prune --omit=dev --ignore-scripts && rm -r src adapters workers

FROM node:24-slim
ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000 COUNCIL_DATA_DIR=/data
ENV NODE_OPTIONS=--max-semi-space-size=8
WORKDIR /app
COPY --from=build /app ./
RUN ln -s /app/bin/council.js /usr/local/bin/council && install -d -o node -g node /data
USER node
EXPOSE 3000
HEALTHCHECK --interval=15s --timeout=10s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["council"]
CMD ["start"]
