# The server. docs/hosting.md says how to run it.
FROM python:3.13-slim-trixie

# Debian drops a version when it mends it, so a pinned one would break the build.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fonts-dejavu-core fonts-noto-core \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --user-group --home-dir /tmp --shell /usr/sbin/nologin scoresheet \
    && install -d -o scoresheet -g scoresheet -m 700 /data

COPY requirements.lock /app/
RUN pip install --no-cache-dir --require-hashes --only-binary :all: -r /app/requirements.lock

# Laid out as in the wheel, whose building would need packages that are not in the lock.
COPY LICENSE manage.py /app/
COPY rules /app/rules
COPY scoresheet /app/scoresheet
COPY static /app/scoresheet/static
COPY templates /app/scoresheet/templates
RUN python -m compileall -q /app \
    && chmod -R a+rX /app \
    && chmod a+x /app/manage.py \
    && ln -s /app/manage.py /usr/local/bin/scoresheet

ENV SCORESHEET_DATA=/data SCORESHEET_CONTAINER=1
USER 1000:1000
WORKDIR /data
VOLUME /data
EXPOSE 7776

# Not urllib, which would ask a proxy if the engine has named one.
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 7776); c.request('GET', '/health/'); r = c.getresponse(); print(r.read().decode()); raise SystemExit(r.status != 200)"]
CMD ["scoresheet", "serve", "--lan", "--no-browser"]
