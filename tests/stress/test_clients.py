"""Whatever other clients do, a well-behaved one is answered, and the daemon stays bounded."""

import random
import resource
import socket
from contextlib import ExitStack, suppress

import pytest

from arcaded.daemon.journal import BURST
from tests.support import DaemonProcess, replies, wait_until

STATUS = b'{"type":"status"}\n'
WATCH = b'{"type":"watch"}\n'


@pytest.fixture
def crowd():
    """Give a function that connects clients, and sends as much for each as the socket takes."""
    with ExitStack() as stack:

        def connect(daemon, count, data=b""):
            clients = [stack.enter_context(daemon.connect()) for _ in range(count)]
            for client in clients:
                with suppress(ConnectionError):
                    client.send(data)
            return clients

        yield connect


def assert_healthy(daemon):
    assert daemon.client.status()["type"] == "state"
    assert daemon.resident_mb() < 45
    assert len(daemon.log().splitlines()) < 3 * BURST


def test_five_hundred_watchers_all_hear_a_change(daemon, crowd):
    at_rest = daemon.descriptors()
    clients = crowd(daemon, 500, WATCH)
    watchers = list(map(replies, clients))
    assert {next(states)["state"] for states in watchers} == {"idle"}
    daemon.tap()
    assert {next(states)["state"] for states in watchers} == {"detecting"}
    assert_healthy(daemon)
    for client in clients:
        client.shutdown(socket.SHUT_RDWR)
    wait_until(lambda: daemon.descriptors() <= at_rest)


@pytest.mark.parametrize(
    "data",
    [
        STATUS * 10_000,
        b"x" * 180_000,
        b"\n" * 180_000,
        random.Random(0).randbytes(180_000),
        (b'{"type":"status","a":' + b"[" * 4000 + b"\n") * 40,
    ],
    ids=["never reads", "endless line", "blank lines", "garbage", "deep JSON"],
)
def test_clients_that_misbehave_starve_nobody(daemon, crowd, data):
    crowd(daemon, 100, data)
    for _ in range(20):
        assert_healthy(daemon)
    daemon.tap()
    assert daemon.client.status()["state"] != "idle"


def test_a_slow_reader_gets_every_answer_in_the_end(daemon, crowd):
    [client] = crowd(daemon, 1)
    client.sendall(STATUS * 5000)
    client.shutdown(socket.SHUT_WR)
    assert_healthy(daemon)
    assert sum(1 for _ in replies(client)) == 5000


def test_clients_that_vanish_leave_nothing_behind(daemon):
    at_rest = daemon.descriptors()
    for data in [b"", STATUS[:9], STATUS, WATCH, WATCH + STATUS * 500] * 200:
        with daemon.connect() as client:
            client.sendall(data)
    assert_healthy(daemon)
    wait_until(lambda: daemon.descriptors() <= at_rest)


@pytest.mark.parametrize("data", [b"", WATCH], ids=["silent", "watching"])
def test_a_crowd_cannot_take_the_last_descriptor_or_oust_the_marquee(folder, crowd, data):
    with DaemonProcess(folder, launcher=["prlimit", "--nofile=128"]) as daemon:
        marquee = daemon.client.watch()
        next(marquee)
        crowd(daemon, 400, data)
        assert_healthy(daemon)
        daemon.client.reload()
        daemon.tap()
        assert next(marquee)["state"] == "detecting"


def test_it_outlasts_having_no_descriptors_at_all(daemon, crowd):
    limits = resource.prlimit(daemon.process.pid, resource.RLIMIT_NOFILE)
    resource.prlimit(daemon.process.pid, resource.RLIMIT_NOFILE, (3, limits[1]))
    [patient] = crowd(daemon, 1, STATUS)
    daemon.write(b"1,b1,1\n")
    wait_until(lambda: "cannot accept" in daemon.log() and "cannot write" in daemon.log())
    resource.prlimit(daemon.process.pid, resource.RLIMIT_NOFILE, limits)
    assert next(replies(patient))["state"] != "idle"
    assert_healthy(daemon)
