"""Programs that ask the daemon, over its socket."""
