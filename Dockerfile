FROM python:3.13-slim

COPY pyproject.toml README.md /src/
COPY bot /src/bot
COPY engine /src/engine
RUN pip install --no-cache-dir /src \
    && rm -r /src \
    && useradd --uid 10001 --no-create-home basecase \
    && install --directory --owner basecase /data

USER 10001
WORKDIR /data
ENV DATABASE_PATH=/data/basecase.db
VOLUME /data
CMD ["basecase"]
