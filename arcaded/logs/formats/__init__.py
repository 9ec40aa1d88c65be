"""One module for each format. Each has `recognises(content)` and a `read` function."""
