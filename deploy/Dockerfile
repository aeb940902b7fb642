# From the repository's root: docker build -f deploy/Dockerfile -t roshambo .

FROM python:3.15-slim AS build
COPY . /src
RUN python -m venv --without-pip /opt/roshambo
RUN pip --python /opt/roshambo install --no-cache-dir -c /src/constraints.txt /src

FROM python:3.15-slim
# Link pictures draw names in other scripts, and emoji, with these.
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji \
    && rm -r /var/lib/apt/lists/* /usr/share/fonts/opentype/noto/NotoSerifCJK-*
RUN useradd --uid 10001 --user-group --no-create-home roshambo \
    && install -d -o roshambo -g roshambo -m 700 /data \
    && mkdir /opt/share && ln -s /data /opt/share/roshambo
COPY --from=build /opt/roshambo /opt/roshambo
# ROSHAMBO_DATA and ROSHAMBO_PORT would overrule a platform's REDIS_URL and PORT.
ENV PATH=/opt/roshambo/bin:$PATH XDG_DATA_HOME=/opt/share PORT=8000
USER 10001:10001
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=20s \
    CMD python -c "import urllib.request as r; \
        r.urlopen('http://127.0.0.1:${ROSHAMBO_PORT:-$PORT}/healthz')"
ENTRYPOINT ["roshambo"]
CMD ["serve"]
