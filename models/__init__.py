"""The shipped models, rebuilt by scripts/train-models."""
