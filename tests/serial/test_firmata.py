import msgspec
import pytest

from arcaded.devices.serial.firmata import FirmataParser
from arcaded.devices.serial.settings import SerialSettings
from tests.serial.wire import firmata_levels


@pytest.fixture
def parser():
    parser = FirmataParser([{"left": 2, "b1": 7}, {"up": 8}])
    assert parser.feed(firmata_levels(0) + firmata_levels(1)) == []
    return parser


def test_setup_pulls_pins_up_before_it_asks_for_their_ports(parser):
    assert parser.setup == bytes.fromhex("f4020b f4070b f4080b d001 d101")


def test_a_grounded_pin_is_pressed_and_unmapped_pins_are_ignored(parser):
    assert parser.feed(bytes.fromhex("900001")) == [(1, "left", 1)]
    assert parser.feed(bytes.fromhex("900400")) == [(1, "left", 0), (1, "b1", 1)]
    assert parser.feed(bytes.fromhex("917e01")) == [(2, "up", 1)]


def test_other_messages_are_skipped(parser):
    firmware, analogue = bytes.fromhex("f0 79 0205 5300 7400 f7"), bytes.fromhex("e00000")
    assert parser.feed(firmware + analogue + firmata_levels(1, 0)) == [(2, "up", 1)]
    assert not parser.wants_setup


def test_after_a_reset_pins_that_are_not_yet_pulled_up_press_nothing(parser):
    assert parser.feed(bytes.fromhex("f90205 900000")) == []
    assert parser.wants_setup


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"protocol": "firmata"}, "needs pins"),
        ({"pins": [{"up": 2}]}, "need protocol"),
        ({"protocol": "firmata", "pins": [{"fire": 2}]}, "'fire' is no switch"),
        ({"protocol": "firmata", "pins": [{"up": 2}, {"up": 2}]}, "pin 2 is used twice"),
        ({"protocol": "firmata", "pins": [{"up": 128}]}, "<= 127"),
        ({"protocol": "firmata", "pins": [{"up": 2}, {"up": 3}], "player": 8}, "at most 8"),
    ],
)
def test_wrong_pins_are_refused_by_cause(table, cause):
    with pytest.raises(msgspec.ValidationError, match=cause):
        msgspec.convert({"port": "/dev/arcaded/serial", **table}, SerialSettings)
