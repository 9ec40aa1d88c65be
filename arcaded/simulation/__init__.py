"""Simulated players, for the demo, for tests and for the holes in real training data."""
