"""Programs that ask the daemon, over its socket."""

from arcaded.client.client import Client, NoDaemonError

__all__ = ["Client", "NoDaemonError"]
