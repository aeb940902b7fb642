#!/bin/sh
# Makes a cluster of the nodes at these HOST:PORTs, with two replicas for each primary. If there is
# one already, any new nodes join it as replicas, so this can run at every start.
set -eu

is_alone() {
    info=$(redis-cli -e -u "redis://$1" cluster info) || exit
    echo "$info" | tr -d '\r' | grep -qx cluster_known_nodes:1
}

if is_alone "$1"; then
    exec redis-cli --cluster create "$@" --cluster-replicas 2 --cluster-yes
fi
for node in "$@"; do
    if is_alone "$node"; then
        redis-cli --cluster add-node "$node" "$1" --cluster-slave
    fi
done
