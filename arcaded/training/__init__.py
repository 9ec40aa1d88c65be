"""Makes, judges and teaches models. Needs the `train` extra."""
