"""The shipped cluster, with its nodes run on loopback as Compose would run them."""

import json

import pytest

from tests.deploy.shipped import DEPLOY, run
from tests.faults.scenes import insist, is_ready, seat_two
from tests.support.cluster import slot_of
from tests.support.players import throw
from tests.support.processes import Redis, Server, free_port, roshambo, wait_until

pytestmark = pytest.mark.deploy


@pytest.fixture(scope="module")
def services():
    files = "--file", DEPLOY / "compose.yaml", "--file", DEPLOY / "compose.cluster.yaml"
    result = run("docker-compose", *files, "config", "--format", "json", DOMAIN="example.org")
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)["services"]


@pytest.fixture(scope="module")
def nodes(services):
    return {name: each for name, each in services.items() if name.startswith("redis")}


def test_each_node_has_its_own_volume_and_the_address_that_the_cluster_is_formed_with(
    services, nodes
):
    volumes = [volume["source"] for node in nodes.values() for volume in node["volumes"]]
    assert len(volumes) == len(set(volumes)) == 9
    addresses = [f"{node['networks']['back']['ipv4_address']}:6379" for node in nodes.values()]
    assert services["form-cluster"]["command"] == addresses
    assert services["form-cluster"]["depends_on"].keys() == nodes.keys()
    seeds = services["app1"]["environment"]["ROSHAMBO_REDIS"].removeprefix("redis://")
    assert set(seeds.split(",")) < nodes.keys()


@pytest.mark.parametrize("had_six_nodes", [False, True])
def test_the_cluster_is_formed_once_passes_the_doctor_and_outlives_a_primary(
    nodes, start, connect, had_six_nodes
):
    running = [
        start(Redis, *node["command"][1:], "--cluster-port", free_port()) for node in nodes.values()
    ]
    places = [f"127.0.0.1:{node.port}" for node in running]
    if had_six_nodes:
        run(
            "redis-cli",
            "--cluster",
            "create",
            *places[:6],
            "--cluster-replicas",
            1,
            "--cluster-yes",
        )
    for _ in range(2):
        formed = run("sh", DEPLOY / "form-cluster.sh", *places)
        assert formed.returncode == 0, formed.stdout + formed.stderr
    url = f"redis://{','.join(places[:3])}"
    wait_until(lambda: "Redis" not in roshambo("doctor", "--redis", url).stdout, "the doctor")

    is_ready(server := start(Server, redis=url))
    code, sam, ana = seat_two(connect, server, server)
    sam.pick("rock")
    ranges = running[0].call("CLUSTER", "SLOTS")
    (port,) = (row[2][1] for row in ranges if row[0] <= slot_of(code) <= row[1])
    next(node for node in running if node.port == port).kill()
    insist(ana, "paper")
    assert sam.until(lambda room: room["last"])["last"]["picks"] == ["rock", "paper"]
    assert throw((sam, "rock"), (ana, "scissors"))["last"]["winners"] == [0]
