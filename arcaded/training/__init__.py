"""Makes, judges and teaches models. Needs the  extra."""
