"""A real Redis Cluster on loopback, and the things that an operator or a fault does to one."""

import contextlib
import itertools
from pathlib import Path

from redis import RedisError
from redis.crc import REDIS_CLUSTER_HASH_SLOTS as SLOTS
from redis.crc import key_slot

from tests.support.processes import Redis, free_port, wait_until

SYNC_AT_ONCE = ("--repl-diskless-sync-delay", 0)


class Node(Redis):
    def __init__(self, folder, *options):
        self.bus = free_port()
        cluster = "--cluster-enabled", "yes", "--cluster-port", self.bus
        timing = "--cluster-node-timeout", 1500, "--cluster-replica-validity-factor", 0
        fixed = "--cluster-allow-replica-migration", "no"
        super().__init__(folder, *cluster, *timing, *fixed, *SYNC_AT_ONCE, *options)

    @property
    def id(self):
        return self.call("CLUSTER", "MYID")

    @property
    def is_alive(self):
        return self.process.poll() is None

    def slots(self):
        """As this node sees it: the port of each range's primary."""
        return {range(row[0], row[1] + 1): row[2][1] for row in self.call("CLUSTER", "SLOTS")}

    def roles(self):
        """As this node sees it: whom each node follows. A primary heeds only its own replicas."""
        return {place: node["master_id"] for place, node in self.call("CLUSTER NODES").items()}


class Cluster:
    def __init__(self, folder, *options, primaries=3, replicas=2):
        self.nodes = []
        self._folder, self._options, self._shape = Path(folder), options, (primaries, replicas)
        self._stack = contextlib.ExitStack()

    @property
    def url(self):
        return self.nodes[0].url

    def __enter__(self):
        try:
            self.form(self._stack.enter_context)
        except BaseException:
            self._stack.close()
            raise
        return self

    def __exit__(self, *_):
        self._stack.close()

    def form(self, start):
        """`start` starts a node, and sees to its end. Gives the primaries."""
        self._starter, (count, replicas) = start, self._shape
        nodes = [self._start() for _ in range(count * (1 + replicas))]
        for index, node in enumerate(nodes[:count]):
            first, end = index * SLOTS // count, (index + 1) * SLOTS // count
            node.call("CLUSTER", "ADDSLOTSRANGE", first, end - 1)
            node.call("CLUSTER", "SET-CONFIG-EPOCH", index + 1)
        self._meet()
        for replica, primary in zip(nodes[count:], itertools.cycle(nodes[:count])):
            replica.call("CLUSTER", "REPLICATE", primary.id)
        self.settle()
        return nodes[:count]

    def add_primary(self):
        """It has no slots yet."""
        node = self._start()
        self._meet()
        self.settle()
        return node

    def settle(self):
        """Wait until all the live nodes agree on the map, and every replica is connected."""

        def agree():
            alive = [node for node in self.nodes if node.is_alive]
            with contextlib.suppress(RedisError):
                maps = [(node.slots(), node.roles()) for node in alive]
                states = [node.call("CLUSTER INFO")["cluster_state"] for node in alive]
                links = [node.call("INFO").get("master_link_status", "up") for node in alive]
                return all(each == maps[0] for each in maps) and {*states, *links} == {"ok", "up"}

        wait_until(agree, "the cluster to settle")

    def primaries(self):
        return [each for each in self.nodes if each.is_alive and each.call("ROLE")[0] == b"master"]

    def primary_of(self, code):
        ranges = next(node for node in self.nodes if node.is_alive).slots()
        (port,) = (port for slots, port in ranges.items() if slot_of(code) in slots)
        return next(node for node in self.nodes if node.port == port)

    def replicas_of(self, primary):
        follows = [b"slave", b"127.0.0.1", primary.port]
        return [n for n in self.nodes if n.is_alive and n.call("ROLE")[:3] == follows]

    def begin_move(self, code, target):
        """Gives the primary that the room's slot is leaving."""
        source = self.primary_of(code)
        target.call("CLUSTER", "SETSLOT", slot_of(code), "IMPORTING", source.id)
        source.call("CLUSTER", "SETSLOT", slot_of(code), "MIGRATING", target.id)
        return source

    def move_keys(self, code, source, target, ending=b""):
        """One at a time, so that a room is split between the two for a while."""
        while keys := [
            key
            for key in source.call("CLUSTER", "GETKEYSINSLOT", slot_of(code), 100)
            if key.endswith(ending)
        ]:
            for key in keys:
                source.call("MIGRATE", "127.0.0.1", target.port, key, 0, 5000)

    def end_move(self, code, source, target):
        self.move_keys(code, source, target)
        for node in dict.fromkeys([target, source, *self.primaries()]):
            node.call("CLUSTER", "SETSLOT", slot_of(code), "NODE", target.id)

    def _start(self):
        node = Node(self._folder / str(len(self.nodes)), *self._options)
        self.nodes.append(self._starter(node))
        return node

    def _meet(self):
        for one, other in itertools.combinations(self.nodes, 2):
            one.call("CLUSTER", "MEET", "127.0.0.1", other.port, other.bus)

        def all_have_met():
            lists = [node.call("CLUSTER", "NODES") for node in self.nodes]
            ids = [node.id for node in self.nodes]
            text = [str(each) for each in lists]
            return all(
                id.decode() in each and "handshake" not in each for id in ids for each in text
            )

        wait_until(all_have_met, "the nodes to meet")


def slot_of(code):
    return key_slot(code.encode())
