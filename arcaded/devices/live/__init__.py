"""The parts that touch the kernel's input nodes."""
