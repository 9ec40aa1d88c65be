"""What travels on the daemon's sockets."""
