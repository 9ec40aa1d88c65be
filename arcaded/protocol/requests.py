"""What clients may ask."""

import msgspec

from arcaded.errors import ArcadedError

MAX_REQUEST_BYTES = 4096


class Status(msgspec.Struct, tag="status"):
    """The verdict, once."""


class Watch(msgspec.Struct, tag="watch"):
    """The verdict now and at each change, or at every tick."""

    ticks: bool = False


class History(msgspec.Struct, tag="history"):
    """Recent plays and time by game."""


class Events(msgspec.Struct, tag="events"):
    """Every control event from now on."""


class Devices(msgspec.Struct, tag="devices"):
    """How each device and port is doing."""


class Label(msgspec.Struct, tag="label"):
    """Keep the play that follows as this game's; None stops."""

    game: str | None


class Reload(msgspec.Struct, tag="reload"):
    """Read the config and the model again."""


Request = Status | Watch | History | Events | Devices | Label | Reload

_decoder: msgspec.json.Decoder[Request] = msgspec.json.Decoder(Request)


def parse_request(line: bytes) -> Request:
    try:
        return _decoder.decode(line)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise ArcadedError(
            f'expected a request such as {{"type":"status"}}: {error!s:.100}'
        ) from None
