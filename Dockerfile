FROM python:3.13-slim

COPY requirements.txt /src/
RUN pip install --no-cache-dir --requirement /src/requirements.txt \
    wasmtime==51.0.0 componentize-py==0.25.1

COPY pyproject.toml README.md LICENSE /src/
COPY bot /src/bot
COPY engine /src/engine
RUN pip install --no-cache-dir --no-deps /src \
    && rm -r /src \
    && useradd --uid 10001 --no-create-home basecase \
    && install --directory --owner basecase /data

USER 10001
WORKDIR /data
ENV DATABASE_PATH=/data/basecase.db HEALTH_PORT=8080 XDG_CACHE_HOME=/data/cache
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.path.expandvars(os.environ['HEALTH_PORT']))); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["basecase"]
