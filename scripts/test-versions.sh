#!/bin/sh
# Runs the Python tests on other Pythons, and on the lowest dependencies that pyproject.toml allows.
# VERSIONS picks some, such as "3.15 lowest". The arguments replace the tests to run.
set -eu
cd "$(dirname "$0")/.."
[ $# -gt 0 ] || set -- tests/core tests/server tests/client tests/faults

failed=
for version in ${VERSIONS:-lowest 3.12 3.13 3.14 3.15}; do
    venv=".tools/versions/$version"
    echo "== $version"
    if [ "$version" = lowest ]; then
        scripts/uv.sh venv --quiet --allow-existing --python 3.11 "$venv"
        scripts/uv.sh pip install --quiet --python "$venv" --resolution lowest-direct -e .
        # The test tools are pinned as usual, but for what is already there.
        scripts/uv.sh pip freeze --quiet --python "$venv" --exclude-editable >"$venv/pins.txt"
        grep -E '^(hypothesis|pytest)' constraints.txt >>"$venv/pins.txt"
        scripts/uv.sh pip install --quiet --python "$venv" -c "$venv/pins.txt" --group dev
    else
        scripts/uv.sh venv --quiet --allow-existing --python "$version" "$venv"
        scripts/uv.sh pip install --quiet --python "$venv" -c constraints.txt -e . --group dev
    fi
    "$venv/bin/pytest" "$@" || failed="$failed $version"
done
[ -z "$failed" ] || { echo "Failed on:$failed" >&2; exit 1; }
