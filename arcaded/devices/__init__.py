"""Turns what evdev devices and serial ports report into control events."""
