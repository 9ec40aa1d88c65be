"""What travels on the daemon's sockets, and where they are."""

from arcaded.protocol.messages import (
    DeviceReport,
    GameTotal,
    HistoryMessage,
    Play,
    StateMessage,
    state_message,
)
from arcaded.protocol.paths import (
    SYSTEM_SOCKET,
    control_socket,
    socket_candidates,
    socket_to_serve,
    state_file,
)

__all__ = [
    "SYSTEM_SOCKET",
    "DeviceReport",
    "GameTotal",
    "HistoryMessage",
    "Play",
    "StateMessage",
    "control_socket",
    "socket_candidates",
    "socket_to_serve",
    "state_file",
    "state_message",
]
