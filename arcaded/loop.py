"""A small event loop: descriptors and timers, on a clock that can run fast."""

import heapq
import itertools
import select
import time
from collections.abc import Callable

Callback = Callable[[], object]


class Timer:
    """A call that is due later."""

    def __init__(self, callback: Callback) -> None:
        self.callback: Callback | None = callback

    def cancel(self) -> None:
        self.callback = None


class Loop:
    """Calls back when a descriptor is ready or a timer is due, and sleeps otherwise.

    At speed 1 its clock is `time.monotonic`, which is also the clock of evdev's timestamps.
    """

    def __init__(self, speed: float = 1.0) -> None:
        self._speed = speed
        self._poller = select.epoll()
        self._callbacks: dict[int, Callback] = {}
        self._timers: list[tuple[float, int, Timer]] = []
        self._order = itertools.count()
        self._running = False

    def now(self) -> float:
        return time.monotonic() * self._speed

    def watch(self, fd: int, callback: Callback, *, writing: bool = False) -> None:
        """Call back whenever `fd` can be read (or written) or has failed. Replaces any watch."""
        subscribe = self._poller.modify if fd in self._callbacks else self._poller.register
        subscribe(fd, select.EPOLLOUT if writing else select.EPOLLIN)
        self._callbacks[fd] = callback

    def unwatch(self, fd: int) -> None:
        """Stop watching `fd`. Do this before closing it."""
        if self._callbacks.pop(fd, None):
            self._poller.unregister(fd)

    def call_at(self, t: float, callback: Callback) -> Timer:
        timer = Timer(callback)
        heapq.heappush(self._timers, (t, next(self._order), timer))
        return timer

    def call_later(self, delay_s: float, callback: Callback) -> Timer:
        return self.call_at(self.now() + delay_s, callback)

    def run(self) -> None:
        """Serve until `stop` is called."""
        self._running = True
        while self._running:
            self.step()

    def step(self) -> None:
        """Wait once; serve the ready descriptors, then the timers that are due."""
        timers = self._timers
        timeout_s = max(0.0, (timers[0][0] - self.now()) / self._speed) if timers else None
        for fd, _ in self._poller.poll(timeout_s):
            if callback := self._callbacks.get(fd):  # An earlier callback may have closed it.
                callback()
        now = self.now()
        while timers and timers[0][0] <= now:
            if callback := heapq.heappop(timers)[2].callback:
                callback()

    def stop(self) -> None:
        self._running = False

    def close(self) -> None:
        self._poller.close()
