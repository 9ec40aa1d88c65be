"""The config file, read as people type it. Every setting has a working default."""

import os
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import inspect

from arcaded.devices.serial.settings import SerialSettings
from arcaded.devices.settings import DeviceSettings
from arcaded.devices.source import Source
from arcaded.errors import ArcadedError
from arcaded.protocol.paths import user_folder
from arcaded.storage import SHIPPED

SYSTEM_CONFIG = Path("/etc/arcaded/config.toml")
SYSTEM_STATE_DIR = Path("/var/lib/arcaded")
MAX_CONFIG_BYTES = 64 * 1024


class Config(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """What docs/configuration.md describes."""

    model: str | None = None
    """A shipped model's name, or a path."""
    evdev: bool = True
    """Whether to read input devices at all."""
    labelled_mb: Annotated[float, msgspec.Meta(ge=0.1, le=100_000)] = 50.0
    """How much labelled play to keep."""
    device: list[DeviceSettings] = []
    serial: list[SerialSettings] = []


def default_config_path() -> Path:
    """Return this user's own config, unless they are root or only the service has one."""
    own = user_folder("XDG_CONFIG_HOME", ".config") / SYSTEM_CONFIG.name
    if os.geteuid() == 0 or (SYSTEM_CONFIG.parent.is_dir() and not os.access(own, os.F_OK)):
        return SYSTEM_CONFIG
    return own


def default_state_dir() -> Path:
    """Return where a daemon started by this user keeps labelled play and its history."""
    if from_systemd := os.environ.get("STATE_DIRECTORY"):
        return Path(from_systemd.partition(":")[0])
    return SYSTEM_STATE_DIR if os.geteuid() == 0 else user_folder("XDG_STATE_HOME", ".local/state")


def load_config(path: Path | None = None, serial_ports: Iterable[str] = ()) -> Config:
    """Read the config at `path`, or else the default one, which need not exist.

    `serial_ports` come from the command line. One that the config has too keeps its settings.
    """
    config = _read_config(path)
    for port in serial_ports:
        if all(port != settings.port for settings in config.serial):
            config.serial.append(SerialSettings(port=port))
    return config


def _read_config(path: Path | None) -> Config:
    found = path or default_config_path()
    try:
        with found.open("rb") as file:
            config = parse_config(file.read(MAX_CONFIG_BYTES + 1))
    except OSError as error:
        if path is None and isinstance(error, FileNotFoundError):
            return Config()
        raise ArcadedError(f"{found}: {error.strerror}") from None
    except ArcadedError as error:
        raise ArcadedError(f"{found}: {error}") from None
    if config.model and _plain(config.model) in SHIPPED:
        config.model = _plain(config.model)
    elif config.model:
        config.model = str(found.parent / os.path.expanduser(config.model))  # noqa: PTH111
    return config


def parse_config(data: bytes) -> Config:
    if len(data) > MAX_CONFIG_BYTES:
        raise ArcadedError(f"too large for a config: the limit is {MAX_CONFIG_BYTES // 1024} KB")
    try:
        text = data.decode("utf-8-sig").replace("\N{NO-BREAK SPACE}", " ")  # Pasted from a page.
        table = tomllib.loads("\n".join(text.splitlines()))
        return msgspec.convert(_respelled(table, inspect.type_info(Config)), Config, strict=False)
    except UnicodeDecodeError:
        raise ArcadedError("not UTF-8 text: save it as UTF-8") from None
    except RecursionError:
        raise ArcadedError("nested too deeply for a config") from None
    except msgspec.ValidationError as error:
        raise ArcadedError(str(error).replace("`$.", "`")) from None
    except ValueError as error:
        raise ArcadedError(f"not valid TOML: {error}") from None


def sources_for(config: Config) -> list[Source]:
    """Return everything that the config says to read, not yet started."""
    # Imported here, so that reading a config, or a cabinet with no serial port, costs no driver.
    sources: list[Source] = []
    if config.evdev:
        from arcaded.devices.evdev_source import EvdevSource

        sources.append(EvdevSource(config.device))
    if config.serial:
        from arcaded.devices.serial.source import SerialSource

        sources.extend(map(SerialSource, config.serial))
    return sources


def _respelled(value: Any, schema: inspect.Type) -> Any:
    """Spell keys and choices as the schema does, and take one `[serial]` for a list of one."""
    match schema, value:
        case inspect.UnionType(), _:
            for choice in schema.types:
                value = _respelled(value, choice)
        case inspect.LiteralType(), str():
            return next((v for v in schema.values if _plain(str(v)) == _plain(value)), value)
        case inspect.ListType(), list() | dict():
            items = value if isinstance(value, list) else [value]
            return [_respelled(item, schema.item_type) for item in items]
        case inspect.StructType(), dict():
            return _respelled_table(value, schema)
        case inspect.DictType(), dict():
            return _table((_plain(key), item) for key, item in value.items())
    return value


def _respelled_table(table: dict[str, Any], schema: inspect.StructType) -> dict[str, Any]:
    fields = {_plain(field.encode_name): field for field in schema.fields}
    entries = []
    for key, value in table.items():
        field = fields.get(_plain(key))
        if field is None:
            known = ", ".join(field.encode_name for field in schema.fields)
            raise ArcadedError(f"{key!r} is not a setting where it stands; those are {known}")
        entries.append((field.encode_name, _respelled(value, field.type)))
    return _table(entries)


def _table(entries: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    table = {}
    for key, value in entries:
        if key in table:
            raise ArcadedError(f"{key!r} is spelled in two ways: use one")
        table[key] = value
    return table


def _plain(text: str) -> str:
    return text.strip().casefold().replace("-", "_")
