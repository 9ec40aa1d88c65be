"""Reads and writes recorded play."""
