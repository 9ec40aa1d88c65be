"""Writes play as other tools would have recorded it, for the tests and the benchmark.

    RENDERERS["evtest"](events)    # bytes

Codes and offsets are spelled out here rather than taken from arcaded, so that a mistake in one
shows against the other.
"""

import struct
import zlib
from typing import NamedTuple

from arcaded.logs.writer import Rows, format_header

SYN, KEY, REL, ABS, MSC = range(5)
SWITCHES = ("up", "down", "left", "right", *(f"b{n}" for n in range(1, 9)), "start", "coin")


class Device(NamedTuple):
    name: str
    vendor: int
    product: int
    keys: list[int]
    axes: dict[int, tuple[int, int]]
    rels: list[int]
    wiring: dict[tuple[int, str], tuple[int, int, int]]
    """For each player's control: type, code, and the value while it is held."""


def _keys(player, controls, codes):
    return {(player, c): (KEY, code, 1) for c, code in zip(controls, codes, strict=True)}


def _stick(player, x, y, low, high):
    ends = [(ABS, y, low), (ABS, y, high), (ABS, x, low), (ABS, x, high)]
    return {(player, control): end for control, end in zip(SWITCHES, ends, strict=False)}


_XIN_MO_BUTTONS = [*range(288, 304), *range(704, 710)]
_XIN_MO_ORDER = ("b1", "b2", "b3", "b4", "b5", "b6", "start", "coin", "b7", "b8")

IPAC = Device(
    "Ultimarc IPAC 2", 0xD209, 0x0420, list(range(1, 120)), {}, [],
    _keys(1, SWITCHES, (103, 108, 105, 106, 29, 56, 57, 42, 44, 45, 46, 47, 2, 6))
    | _keys(2, SWITCHES, (19, 33, 32, 34, 30, 31, 16, 17, 23, 37, 36, 38, 3, 7)),
)  # fmt: skip
KEYBOARD = IPAC._replace(name="Office Keyboard", vendor=0x046D, product=0xC31C)
ZERO_DELAY = Device(
    "DragonRise Inc.   Generic   USB  Joystick  ", 0x0079, 0x0006, list(range(288, 300)),
    {0: (0, 255), 1: (0, 255)}, [],
    _stick(1, 0, 1, 0, 255) | _keys(1, (*SWITCHES[4:12], "coin", "start"), range(288, 298)),
)  # fmt: skip
XIN_MO = Device(
    "Xin-Mo Xin-Mo Dual Arcade", 0x16C0, 0x05E1, _XIN_MO_BUTTONS,
    dict.fromkeys(range(4), (-1, 1)), [],
    _stick(1, 0, 1, -1, 1) | _keys(1, _XIN_MO_ORDER, _XIN_MO_BUTTONS[:10])
    | _stick(2, 2, 3, -1, 1) | _keys(2, _XIN_MO_ORDER, _XIN_MO_BUTTONS[11:21]),
)  # fmt: skip
SPINNER = Device(
    "USB Optical Mouse", 0x093A, 0x2510, [272, 273, 274], {}, [0, 1],
    {(1, "spin"): (REL, 0, 0)} | _keys(1, ("b1", "b2", "b3"), (272, 273, 274)),
)  # fmt: skip


def reports(events, device):
    """Yield (seconds, microseconds, type, code, value), with the scan codes and SYN_REPORTs."""
    positions = {}
    for t, player, control, value in events:
        kind, code, held = device.wiring[player, control]
        stamp = divmod(round(t * 1e6), 10**6)
        if kind == ABS:
            if not value and positions.get(code) != held:
                continue  # The stick has already gone over to the other side.
            value = positions[code] = held if value else sum(device.axes[code]) // 2
        if kind == KEY:
            yield *stamp, MSC, 4, 0x70000 + code
        yield *stamp, kind, code, value
        yield *stamp, SYN, 0, 0


def csv(events, label=None):
    return (format_header(label) + Rows().format(events)).encode()


def raw24(events, device=IPAC):
    return b"".join(struct.pack("<qqHHi", *row) for row in reports(events, device))


def raw16(events, device=IPAC):
    return b"".join(struct.pack("<IIHHi", *row) for row in reports(events, device))


def evemu(events, device=IPAC, header=True):
    lines = ["# EVEMU 1.3", f"N: {device.name}"]
    lines.append(f"I: 0003 {device.vendor:04x} {device.product:04x} 0110")
    for kind, codes, size in ((KEY, device.keys, 96), (REL, device.rels, 8), (ABS, device.axes, 8)):
        bitmap = sum(1 << code for code in codes).to_bytes(size, "little")
        lines += [f"B: {kind:02x} {bitmap[i : i + 8].hex(' ')}" for i in range(0, size, 8)]
    lines += [f"A: {code:02x} {low} {high} 0 0 0" for code, (low, high) in device.axes.items()]
    rows = [
        f"E: {s}.{us:06} {kind:04x} {code:04x} {value:04}\t# EV_{kind} / CODE_{code:<20} {value}"
        for s, us, kind, code, value in reports(events, device)
    ]
    return _text(lines * header + rows)


def evtest(events, device=IPAC, header=True):
    lines = [
        "Input driver version is 1.0.1",
        f"Input device ID: bus 0x3 vendor {device.vendor:#x} product {device.product:#x} "
        "version 0x110",
        f'Input device name: "{device.name}"',
        "Supported events:",
    ]
    for kind, codes in ((KEY, device.keys), (REL, device.rels), (ABS, device.axes)):
        lines.append(f"  Event type {kind} (EV_{kind})")
        for code in codes:
            lines.append(f"    Event code {code} (?)")
            if kind == ABS:
                lines += [f"      Min {codes[code][0]:8}", f"      Max {codes[code][1]:8}"]
    lines.append("Testing ... (interrupt to exit)")
    rows = []
    for s, us, kind, code, value in reports(events, device):
        shown = f"{value:x}" if kind == MSC else value
        what = f"type {kind} (EV_{kind}), code {code} (CODE_{code}), value {shown}"
        rows.append(f"Event: time {s}.{us:06}, {what if kind else '-------- SYN_REPORT --------'}")
    return _text(lines * header + rows)


def libinput(events, device=IPAC, more=(), masked=False):
    """`more` holds further pairs of events and a device. `masked` is libinput's default."""
    lines = ["# libinput record", "version: 1", f"ndevices: {1 + len(more)}", "devices:"]
    for number, (its_events, each) in enumerate([(events, device), *more]):
        lines += [
            f"- node: /dev/input/event{number}",
            "  evdev:",
            f'    name: "{each.name}"',
            f"    id: [3, {each.vendor}, {each.product}, 272]",
            "    codes:",
            f"      1: {each.keys} # EV_KEY",
            f"      2: {each.rels} # EV_REL",
            f"      3: {list(each.axes)} # EV_ABS",
            "    absinfo:",
            *(f"      {code}: [{low}, {high}, 0, 0, 0]" for code, (low, high) in each.axes.items()),
            "  events:",
        ]
        opening = True
        for s, us, kind, code, value in reports(its_events, each):
            if masked and kind == KEY and code < 58 and code != 29:
                code = 30
            lines += ["  - evdev:"] * opening
            lines.append(
                f"    - [{s:3}, {us:6}, {kind:3}, {code:3}, {value:7}] # EV_{kind} / {code}"
            )
            opening = kind == SYN
    return _text(lines)


def jstest(events, device=XIN_MO, header=True):
    """Times are whole milliseconds, and there is no relative motion."""
    axes = ", ".join(("X", "Y", "Z", "Rx")[code] for code in device.axes)
    lines = [
        "Driver version is 2.1.0.",
        f"Joystick ({device.name}) has {len(device.axes)} axes ({axes})",
        f"and {len(device.keys)} buttons ({', '.join('?' * len(device.keys))}).",
        "Testing ... (interrupt to exit)",
    ] * header
    for s, us, kind, code, value in reports(events, device):
        ms = s * 1000 + round(us / 1000)
        if kind == KEY:
            lines.append(
                f"Event: type 1, time {ms}, number {device.keys.index(code)}, value {value}"
            )
        elif kind == ABS:
            level = dict(zip(device.axes[code], (-32767, 32767), strict=True)).get(value, 0)
            lines.append(f"Event: type 2, time {ms}, number {code}, value {level}")
    return _text(lines)


def _bits(port, player, **masks):
    return {(player, control): (port, mask) for control, mask in masks.items()}


MAME_BITS = {
    "mk": _bits("IN0", 1, up=1, down=2, left=4, right=8, b1=0x10, b2=0x20, b3=0x40)
    | _bits("IN0", 2, up=0x100, down=0x200, left=0x400, right=0x800)
    | _bits("IN0", 2, b1=0x1000, b2=0x2000, b3=0x4000)
    | _bits("IN1", 1, b4=0x1000, b5=0x2000, b6=0x8000, start=4, coin=1)
    | _bits("IN1", 2, b4=0x200, b5=0x400, b6=0x800, start=0x20, coin=2),
    "pacman": _bits("IN0", 1, up=1, left=2, right=4, down=8, coin=0x20)
    | _bits("IN1", 1, start=0x20),
    "arkanoid": _bits("BUTTONS", 1, b1=1) | _bits("SYSTEM", 1, start=1, coin=0x10),
}
MAME_PORTS = {
    ("mk", 251): "DSW IN0 IN1 IN2",
    ("mk", 139): "IN0 IN1 IN2 DSW",
    ("pacman", 251): "DSW1 DSW2 IN0 IN1",
    ("pacman", 139): "IN0 IN1 DSW1 DSW2 FAKE",
    ("arkanoid", 251): "BUTTONS DSW P1 P2 SYSTEM SYSTEM2 UNUSED",
    ("arkanoid", 176): "BUTTONS DSW MUX P1 P2 SYSTEM UNUSED",
    ("arkanoid", 139): "SYSTEM BUTTONS MUX DSW UNUSED P1 P2",
}
FRAME_S = 0.02


def mame(events, name="mk", release=251):
    """Events fall on the nearest frame. Controls that the board lacks are dropped."""
    digital = dict.fromkeys(MAME_PORTS[name, release].split(), 0)
    bits, frames, position = MAME_BITS[name], [], 0

    def fill_up_to(count):
        state = b""
        for port, value in digital.items():
            state += struct.pack("<II", 0xFF, value)
            if port in ("P1", "P2"):
                accum = round(position % 256 * 512 * 100 / 30) if port == "P1" else 0
                state += struct.pack("<iiiB", accum, accum, 30, 0)
        for frame in range(len(frames), count):
            seconds, fiftieths = divmod(frame, 50)
            frames.append(struct.pack("<iqI", seconds, fiftieths * 2 * 10**16, 1 << 20) + state)

    for t, player, control, value in events:
        fill_up_to(round(t / FRAME_S))
        if control == "spin":
            position += value
        elif (player, control) in bits:
            port, mask = bits[player, control]
            digital[port] = digital[port] | mask if value else digital[port] & ~mask
    fill_up_to(len(frames) + 2)
    return mame_file(b"".join(frames), name, release)


def mame_file(frames, name, release, version=3):
    writer = f"MAME 0.{release} (mame0{release})".encode()
    header = struct.pack("<8s8xB3x12s32s", b"MAMEINP\0", version, name.encode(), writer)
    return header + zlib.compress(frames)


def on_frames(events):
    """Return the play as a machine that looks once a frame sees it, which every format can hold."""
    seen, held, shown = [], {}, {}
    frames = {}
    for t, player, control, value in events:
        frames.setdefault(round(t / FRAME_S) + 1, []).append(((player, control), value))
    for frame, changes in frames.items():
        spin = sum(value for (_, control), value in changes if control == "spin")
        held.update(change for change in changes if change[0][1] != "spin")
        for (player, control), value in sorted(held.items(), key=lambda item: item[1]):
            opposite = {"left": "right", "up": "down"}.get(control)
            value &= not held.get((player, opposite))  # A stick cannot go both ways.
            if value != shown.get((player, control), 0):
                shown[player, control] = value
                seen.append((round(frame * FRAME_S, 6), player, control, value))
        if spin:
            seen.append((round(frame * FRAME_S, 6), 1, "spin", max(-127, min(127, spin))))
    return sorted(seen, key=lambda event: (event[0], event[3] != 0))


def _text(lines):
    return "".join(f"{line}\n" for line in lines).encode()


RENDERERS = {
    render.__name__: render for render in (csv, evemu, evtest, libinput, raw24, raw16, jstest, mame)
}
"""Each holds two players with a stick and six buttons, as it stands."""
