# Any image with Python 3.11 or later, and its venv module, will do.
ARG BASE_IMAGE=docker.io/library/python:3.13-slim
FROM ${BASE_IMAGE}

WORKDIR /srv/rps
COPY requirements.txt .
RUN python3 -m venv /opt/venv \
    && /opt/venv/bin/pip install --no-cache-dir --requirement requirements.txt \
    && useradd --uid 10001 --no-create-home rps \
    && install --directory --owner rps /data
COPY wsgi.py gunicorn.conf.py ./
COPY app app
COPY templates templates
COPY static static
COPY translations translations

# With PORT set, gunicorn listens on every interface.
ENV PATH=/opt/venv/bin:$PATH DATA_DIR=/data PORT=8000 PYTHONUNBUFFERED=1
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=15s \
    CMD ["python", "-c", "import os, urllib.request as r; r.build_opener(r.ProxyHandler({})).open(f'http://127.0.0.1:{os.environ[\"PORT\"]}/healthz')"]
CMD ["gunicorn", "wsgi:app"]
