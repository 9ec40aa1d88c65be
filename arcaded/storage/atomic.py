"""Replaces a file so that a reader, a crash or a full disk never sees half of it."""

import os
import tempfile
from pathlib import Path


def write_atomically(path: Path, data: bytes, *, mode: int = 0o644, durable: bool = True) -> None:
    """Put `data` at `path`, or leave what was there. `durable` also outlasts a power cut."""
    fd, name = tempfile.mkstemp(dir=path.parent, prefix=".arcaded-")
    draft = Path(name)
    try:
        with os.fdopen(fd, "wb") as file:
            os.fchmod(fd, mode)
            file.write(data)
            file.flush()
            if durable:
                os.fsync(fd)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
