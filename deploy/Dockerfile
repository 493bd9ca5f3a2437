# One image for every service: SERVICES picks. From the repository's root:
#   docker build -f deploy/Dockerfile -t ticket-triage .
FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . ./
RUN npm run build
RUN npm prune --omit=dev --ignore-scripts --no-audit --no-fund \
  && find node_modules -type f \( -name '*.map' -o -name '*.d.ts' -o -name '*.d.[cm]ts' \) -delete \
  && mkdir data

FROM node:22-bookworm-slim
ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000 DATA_DIR=/data
WORKDIR /app
# Root owns the code, so the process cannot change it. Only the embedded database writes, to /data.
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build --chown=1000:1000 /app/data /data
COPY package.json LICENSE ./
COPY bin bin
COPY corpus corpus
COPY models models
USER 1000:1000
EXPOSE 3000
# The image has no curl, and starting Node for each check would cost more than the idle service does.
HEALTHCHECK --start-period=2m CMD ["bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/$PORT && printf 'GET /readyz HTTP/1.0\\r\\n\\r\\n' >&3 && head -1 <&3 | grep -q ' 200 '"]
ENTRYPOINT ["node", "--v8-pool-size=0", "bin/triage.js"]
CMD ["start"]
