"""Boards from tests/devices/hardware.py, made real through uinput."""

import os
import struct
import threading
import time
from contextlib import contextmanager
from pathlib import Path

from evdev import AbsInfo, UInput, _uinput, ecodes

EVENT = struct.Struct("@LLHHi")


class Clone(UInput):
    """Plugged in when made, and unplugged when closed."""

    def __init__(self, board):
        self.board = board
        device = board.description
        rests = {w.code: w.released for p in board.players for w in p.values() if w.type == 3}
        axes = [
            (code, AbsInfo(rests.get(code, sum(axis) // 2), *axis, 0, 0, 0))
            for code, axis in device.axes.items()
        ]
        capabilities = {
            ecodes.EV_KEY: sorted(device.keys), ecodes.EV_ABS: axes,
            ecodes.EV_REL: sorted(device.rels), ecodes.EV_MSC: [ecodes.MSC_SCAN],
        }  # fmt: skip
        super().__init__(
            {kind: codes for kind, codes in capabilities.items() if codes},
            device.name, device.vendor, device.product, phys=device.phys,
        )  # fmt: skip
        sysfs = Path("/sys/devices/virtual/input", _uinput.get_sysname(self.fd))
        self.node = Path("/dev/input", next(sysfs.glob("event*")).name)
        self._held = {}

    def _find_device(self, fd):
        """UInput would open its own node, and wait to do so."""

    def send(self, kind, code, value):
        """Send one packet. Like a HID device, give a key's scan code first."""
        scan = [(ecodes.EV_MSC, ecodes.MSC_SCAN, code)] if kind == ecodes.EV_KEY else []
        packet = [*scan, (kind, code, value), (ecodes.EV_SYN, ecodes.SYN_REPORT, 0)]
        os.write(self.fd, b"".join(EVENT.pack(0, 0, *event) for event in packet))

    def work(self, player, control, value):
        """Move a control. A lever let go while its opposite is held goes to that side."""
        kind, code, raw = self.board.raw(player, control, value)
        if kind == ecodes.EV_ABS:
            ends = self._held.setdefault(code, {})
            ends.pop(control, None)
            if value:
                ends[control] = raw
            raw = next(reversed(ends.values()), raw)
        self.send(kind, code, raw)

    def tap(self, player, control, hold_s=0.0):
        self.work(player, control, 1)
        time.sleep(hold_s)
        self.work(player, control, 0)


@contextmanager
def playing(events, work):
    """Pass each event's player, control and value to `work` in real time, in the background."""
    stop = threading.Event()

    def play():
        offset = time.monotonic() - events[0][0]
        for t, *event in events:
            if stop.wait(t + offset - time.monotonic()):
                return
            work(*event)

    player = threading.Thread(target=play)
    player.start()
    try:
        yield player
    finally:
        stop.set()
        player.join()


def nodes_open_in(pid):
    """Return the input node behind each of a process's descriptors."""
    links = (link.resolve() for link in Path(f"/proc/{pid}/fd").iterdir())
    return [link for link in links if link.parent == Path("/dev/input")]
