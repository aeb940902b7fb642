#!/bin/sh
# Makes a cluster of the empty nodes at these HOST:PORTs, with a replica for each primary.
# It leaves a cluster that exists alone, so it can run at every start.
set -eu
info=$(redis-cli -e -u "redis://$1" cluster info)
if echo "$info" | tr -d '\r' | grep -qx cluster_known_nodes:1; then
    redis-cli --cluster create "$@" --cluster-replicas 1 --cluster-yes
fi
