import pytest


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """Save bytes or text under a name that gives no hint of the format."""
    folder = tmp_path_factory.mktemp("logs")

    def save(data, name="log"):
        path = folder / name
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    return save


@pytest.fixture(autouse=True)
def no_config_or_daemon(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("ARCADED_SOCKET", "/nonexistent/arcaded.sock")
