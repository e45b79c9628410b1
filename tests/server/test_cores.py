import os
import signal

import pytest

from harness.servers import Server, wait_until

pytestmark = pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="Only Linux is asked")


@pytest.fixture
def two_cores():
    """For this process, and so for the servers that it starts."""
    before = os.sched_getaffinity(0)
    if len(before) < 2:
        pytest.skip("There is only one core")
    os.sched_setaffinity(0, sorted(before)[:2])
    yield sorted(before)[:2]
    os.sched_setaffinity(0, before)


def cores_of(workers):
    return sorted(sorted(os.sched_getaffinity(worker)) for worker in workers)


def test_each_worker_keeps_to_a_core_and_a_new_one_takes_the_free_core(tmp_path, two_cores):
    one_each = [[core] for core in two_cores]
    with Server(tmp_path) as server:
        wait_until(lambda: cores_of(server.workers()) == one_each, "a core each", seconds=15)
        killed = server.workers()[0]
        os.kill(killed, signal.SIGKILL)
        wait_until(lambda: killed not in server.workers(), "the worker to be gone")
        wait_until(lambda: cores_of(server.workers()) == one_each, "a core each again", seconds=15)


def test_with_a_core_to_spare_a_worker_is_left_free(tmp_path, two_cores):
    with Server(tmp_path, WEB_CONCURRENCY="1") as server:
        assert cores_of(server.workers()) == [two_cores]
