# From the repository's root: docker build -f deploy/Dockerfile -t roundkeeper .
FROM python:3.11-slim

COPY pyproject.toml constraints.txt README.md /src/
COPY bot /src/bot
COPY rules /src/rules
RUN pip install --no-cache-dir --constraint /src/constraints.txt "/src[postgres]" \
    && useradd --uid 1000 --create-home roundkeeper \
    && install -d -o roundkeeper -m 700 /data

USER roundkeeper
# The configuration, the database and the backups.
WORKDIR /data
VOLUME /data
ENTRYPOINT ["roundkeeper"]
CMD ["run"]
