"""Drivers for a browser, a hub and a kernel, which the benchmark and the demo use too."""
