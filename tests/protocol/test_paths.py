"""Where daemons listen and clients look."""

from pathlib import Path

from arcaded.protocol import (
    SYSTEM_SOCKET,
    control_socket,
    socket_candidates,
    socket_to_serve,
    state_file,
)


def test_the_option_beats_the_environment_which_beats_the_defaults(monkeypatch):
    monkeypatch.setenv("XDG_RUNTIME_DIR", "/run/user/7")
    monkeypatch.setenv("ARCADED_SOCKET", "/from/environment")
    assert socket_candidates("/given") == [Path("/given")]
    assert socket_candidates() == [Path("/from/environment")]
    monkeypatch.delenv("ARCADED_SOCKET")
    assert socket_candidates() == [SYSTEM_SOCKET, Path("/run/user/7/arcaded/arcaded.sock")]


def test_root_serves_the_machine_and_a_user_serves_where_their_clients_look(monkeypatch):
    monkeypatch.delenv("ARCADED_SOCKET", raising=False)
    monkeypatch.setattr("os.geteuid", lambda: 0)
    assert socket_to_serve() == SYSTEM_SOCKET
    monkeypatch.setattr("os.geteuid", lambda: 1000)
    assert socket_to_serve() in set(socket_candidates()) - {SYSTEM_SOCKET}


def test_a_socket_with_its_own_name_claims_no_common_name_beside_it():
    assert control_socket(SYSTEM_SOCKET) == Path("/run/arcaded/control.sock")
    assert state_file(SYSTEM_SOCKET) == Path("/run/arcaded/state.json")
    assert control_socket(Path("left.sock")) == Path("left.control.sock")
    assert state_file(Path("left.sock")) == Path("left.state.json")
