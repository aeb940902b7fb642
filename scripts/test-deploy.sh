#!/bin/sh
# Tests deploy/ with real proxies, then runs the store's tests on Valkey.
set -eu
cd "$(dirname "$0")/.."
tools="$PWD/.tools/deploy"
# Last, because Valkey's package has a redis-server of its own.
PATH="$PATH:/usr/sbin:$tools/bin"

for program in caddy docker-compose valkey-server; do
    command -v "$program" >/dev/null && continue
    if ! command -v micromamba >/dev/null; then
        echo "$program is missing: install it, or install micromamba and this will fetch it." >&2
        exit 1
    fi
    echo "Installing Caddy, docker-compose and Valkey from conda-forge in $tools"
    micromamba create --quiet --yes --prefix "$tools" --override-channels --channel conda-forge \
        caddy docker-compose valkey-server
done

.venv/bin/pytest -m deploy tests/deploy
TEST_REDIS_SERVER=valkey-server .venv/bin/pytest \
    tests/server/test_stores.py tests/server/test_match.py tests/server/test_redis_urls.py \
    tests/faults/test_cluster.py tests/faults/test_replicas.py
