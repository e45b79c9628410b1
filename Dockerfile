# Any image with Python 3.11 or later, and its venv module, will do.
ARG BASE_IMAGE=docker.io/library/python:3.13-slim
FROM ${BASE_IMAGE}

WORKDIR /srv/rps
COPY requirements.txt .
# Group 0 may write to /data, since some hosts run an image as a user of their own choice in that group.
RUN python3 -m venv /opt/venv \
    && /opt/venv/bin/pip install --no-cache-dir --requirement requirements.txt \
    && useradd --uid 10001 --no-create-home rps \
    && install --directory --owner rps --group 0 --mode 0770 /data
COPY wsgi.py gunicorn.conf.py ./
COPY app app
COPY templates templates
COPY static static
COPY translations translations
# Its user cannot write here, and would compile the site anew at every start.
RUN /opt/venv/bin/python -m compileall -q app

# With PORT set, gunicorn listens on every interface.
ENV PATH=/opt/venv/bin:$PATH DATA_DIR=/data PORT=8000 PYTHONUNBUFFERED=1
# Or NumPy would start a thread for each of the host's cores, out of the few that a small plan allows.
ENV OPENBLAS_NUM_THREADS=1
USER 10001
VOLUME /data
EXPOSE 8000
# /healthz would keep a hosted database from sleeping. Start-up may have to wait for one to wake.
HEALTHCHECK --interval=30s --timeout=10s --start-period=45s \
    CMD ["python", "-c", "import os, urllib.request as r; r.build_opener(r.ProxyHandler({})).open(f'http://127.0.0.1:{os.environ[\"PORT\"]}/livez')"]
CMD ["gunicorn", "wsgi:app"]
