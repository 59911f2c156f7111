# From the repository's root: docker build --file deploy/Dockerfile --tag duelhall .

FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
# Without the browser client the build fails. To go on without it: --build-arg DUELHALL_BUILD_PAGE=skip
ARG DUELHALL_BUILD_PAGE=require
ARG NPM_CONFIG_REGISTRY
RUN python -m venv /opt/duelhall \
    && /opt/duelhall/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home --home-dir /var/lib/duelhall --shell /usr/sbin/nologin duelhall
COPY --from=build /opt/duelhall /opt/duelhall
COPY deploy/healthcheck.py /opt/duelhall/
ENV PATH=/opt/duelhall/bin:$PATH \
    DUELHALL_HOME=/var/lib/duelhall \
    DUELHALL_HOST=all \
    DUELHALL_PORT=8765
USER 10001
EXPOSE 8765
# The check reads DUELHALL_PORT and DUELHALL_TLS_CERT, so set those by their variables and not by flags.
HEALTHCHECK --interval=5s --timeout=8s --start-period=20s \
    CMD ["python", "/opt/duelhall/healthcheck.py"]
ENTRYPOINT ["duelhall", "serve"]
