"""The sending side of each protocol."""

from itertools import pairwise

from hypothesis import strategies as st

JVS_POLL = bytes([0x20, 2, 2])


def firmata_levels(port, *pressed_bits):
    levels = 0xFF - sum(1 << bit for bit in set(pressed_bits))
    return bytes([0x90 + port, levels & 0x7F, levels >> 7])


def jvs_frame(destination, payload):
    body = [destination, len(payload) + 1, *payload]
    escaped = ([0xD0, b - 1] if b in (0xD0, 0xE0) else [b] for b in [*body, sum(body) % 256])
    return b"\xe0" + b"".join(map(bytes, escaped))


def jvs_exchange(request, *answers, board=1):
    reply = b"\x01" + b"".join(b"\x01" + bytes(answer) for answer in answers)
    return jvs_frame(board, request) + jvs_frame(0, reply)


def jvs_switches(first=0, second=0, board=1):
    return jvs_exchange(JVS_POLL, b"\0" + first.to_bytes(2) + second.to_bytes(2), board=board)


@st.composite
def cut_anywhere(draw, streams):
    """Draw a stream, as the pieces that reads might return."""
    data = draw(streams)
    cuts = sorted(draw(st.lists(st.integers(0, len(data)), max_size=20)))
    return [data[start:end] for start, end in pairwise([0, *cuts, len(data)])]
