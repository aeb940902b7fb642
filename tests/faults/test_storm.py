"""Faults at random, each landing before the last has healed."""

import signal
import time
from random import Random

import pytest

from tests.faults.conftest import SEED, SOAK
from tests.faults.proxy import Proxy
from tests.faults.scenes import is_ready
from tests.support.processes import Redis, Server


@pytest.mark.parametrize("form", [pytest.param("long", marks=SOAK)], indirect=True)
def test_overlapping_faults_lose_nothing(start, play, form):
    redis, random = start(Redis), Random(SEED)

    def restart(process):
        process.kill()
        process.start()

    def freeze(process):
        process.signal(signal.SIGSTOP)
        time.sleep(random.uniform(0, 3))  # On either side of the time that a worker will wait.
        process.signal(signal.SIGCONT)

    with Proxy(redis) as proxy:
        workers = [start(Server, redis=url) for url in (proxy.url, proxy.url, redis.url)]
        faults = [
            lambda: restart(redis),
            lambda: restart(random.choice(workers)),
            lambda: freeze(redis),
            lambda: freeze(random.choice(workers)),
            lambda: redis.call("SCRIPT", "FLUSH"),
            lambda: redis.call("BGREWRITEAOF") if _can_rewrite(redis) else None,
            lambda: proxy.lose_reply_to(b'"sealed"'),
            proxy.cut,
            proxy.deafen,
        ]
        crowd = play(workers, form.rooms)
        for _ in range(15):
            for fault in random.sample(faults, len(faults)):
                fault()
                time.sleep(random.uniform(0, 0.3))
            is_ready(*workers)
            crowd.carries_on()
        form.count(crowd.verify(redis))


def _can_rewrite(redis):
    return not redis.call("INFO")["aof_rewrite_in_progress"]
