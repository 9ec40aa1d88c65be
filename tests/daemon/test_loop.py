"""The loop sleeps until a timer is due: never less, and without spinning."""

from contextlib import closing

import pytest

from arcaded.loop import Loop


@pytest.mark.parametrize("speed", [0.5, 1, 1000])
def test_each_timer_takes_one_wait_and_none_is_early(speed):
    with closing(Loop(speed)) as loop:
        loop.call_later(1e18, pytest.fail)
        called = []
        for count, delay_s in enumerate([0.0002, 0.003, 0, 0.02], 1):
            due_t = loop.now() + delay_s * speed
            loop.call_at(due_t, lambda: called.append(loop.now()))
            loop.step()
            assert len(called) == count
            assert called[-1] >= due_t
