"""One module for each format, with `recognises(content)` and `read`.

Formats that hold controls return a label and events. Those that hold a device's raw events fill
tracks, which are then mapped.
"""
