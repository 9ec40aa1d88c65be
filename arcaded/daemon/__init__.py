"""The service: controls in, verdicts out."""
