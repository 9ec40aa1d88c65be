import pytest

from arcaded.logs.writer import LogWriter


@pytest.fixture(scope="session")
def write_log():
    def write(path, events, label=None):
        path.parent.mkdir(parents=True, exist_ok=True)
        with LogWriter(path, label) as writer:
            writer.write(events)
        return path

    return write
