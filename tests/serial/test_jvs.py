import pytest

from arcaded.devices.serial.jvs import JvsParser
from tests.serial.wire import JVS_POLL, jvs_exchange, jvs_frame, jvs_switches

LEFT = b"\0\x08\0\0\0"


def test_a_poll_written_out_byte_by_byte_is_read():
    request = bytes.fromhex("e0 01 04 200202 29")
    reply = bytes.fromhex("e0 00 08 01 01 00 d0df00 d0cf00 ba")  # E0 00 and D0 00, escaped.
    assert JvsParser().feed(request + reply) == [
        (1, "start", 1),
        (1, "up", 1),
        (2, "start", 1),
        (2, "down", 1),
    ]


def test_each_bit_is_its_switch_and_service_and_buttons_past_eight_are_none():
    pressed = [JvsParser().feed(jvs_switches(0x8000 >> bit)) for bit in range(16)]
    names = " ".join(changes[0][1] if changes else "-" for changes in pressed)
    assert names == "start - up down left right b1 b2 b3 b4 b5 b6 b7 b8 - -"


@pytest.mark.parametrize("second", range(0xC0, 0xE1))
def test_data_and_checksums_may_need_escaping(second):
    assert (1, "left", 1) in JvsParser().feed(jvs_switches(0x0800, second))


def test_switches_are_found_behind_other_commands():
    request = bytes.fromhex("3202ffff 2202 30010001 2601") + JVS_POLL
    traffic = jvs_exchange(request, b"", b"\xff" * 4, b"", b"\xff", LEFT)
    assert JvsParser().feed(traffic) == [(1, "left", 1)]


@pytest.mark.parametrize("command", ["35010001", "36010001", "34024869"])
def test_outputs_are_stepped_over(command):
    traffic = jvs_exchange(bytes.fromhex(command) + JVS_POLL, b"", LEFT)
    assert JvsParser().feed(traffic) == [(1, "left", 1)]


def test_an_unknown_command_hides_only_what_follows_it():
    assert JvsParser().feed(jvs_exchange(JVS_POLL + b"\x70\x03", LEFT, b"\xff")) == [(1, "left", 1)]
    assert JvsParser().feed(jvs_exchange(b"\x70\x03" + JVS_POLL, b"\xff", LEFT)) == []


def test_a_rising_coin_count_is_a_coin_but_credit_taken_or_a_jam_is_not():
    counts = ["0000 0005", "0000 0006", "0000 0005", "0000 4005", "0001 0005"]
    traffic = b"".join(jvs_exchange(b"\x21\x02", bytes.fromhex(count)) for count in counts)
    assert JvsParser().feed(traffic) == [(p, "coin", value) for p in (2, 1) for value in (1, 0)]


def test_rotary_positions_become_motion_across_the_wrap():
    positions = [65530, 4, 4, 65535]
    traffic = b"".join(jvs_exchange(b"\x23\x01", position.to_bytes(2)) for position in positions)
    assert JvsParser().feed(traffic) == [(1, "spin", 10), (1, "spin", -5)]


def test_a_bus_reset_does_not_turn_the_spinner():
    before, after = (jvs_exchange(b"\x23\x01", position.to_bytes(2)) for position in (900, 0))
    assert JvsParser().feed(before + jvs_frame(0xFF, b"\xf0\xd9") + after) == []


def test_a_second_board_holds_the_next_players():
    assert JvsParser().feed(jvs_switches() + jvs_switches(0, 0x2000, board=2)) == [(4, "up", 1)]


def test_glitches_between_frames_do_no_harm():
    traffic = jvs_frame(1, JVS_POLL) + b"\x00\xff" + jvs_frame(0, b"\x01\x01" + LEFT)
    assert JvsParser().feed(traffic) == [(1, "left", 1)]


@pytest.mark.parametrize(
    "traffic",
    [
        pytest.param(jvs_switches(0x0800)[:-1] + b"\x00", id="wrong checksum"),
        pytest.param(jvs_frame(0, b"\x01\x01" + LEFT), id="request unheard"),
        pytest.param(jvs_exchange(JVS_POLL, LEFT[:-1]), id="too short"),
        pytest.param(jvs_exchange(JVS_POLL, LEFT + b"\0"), id="too long"),
        pytest.param(jvs_frame(1, JVS_POLL) + jvs_frame(0, b"\x03\x01" + LEFT), id="bad status"),
        pytest.param(jvs_frame(1, JVS_POLL) + jvs_frame(0, b"\x01\x04" + LEFT), id="busy"),
        pytest.param(
            jvs_frame(1, JVS_POLL) + b"\xe0\x01" + jvs_frame(0, b"\x01\x01" + LEFT),
            id="answers a damaged request",
        ),
    ],
)
def test_a_doubtful_reply_presses_nothing(traffic):
    assert JvsParser().feed(traffic) == []
