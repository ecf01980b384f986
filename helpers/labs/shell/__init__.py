"""What the labs are built from. Like the labs, it needs only numpy and contourpy."""

from helpers.labs.shell.controls import Choice, Handle, Pin, Points, Slider, Switch, Timeline
from helpers.labs.shell.lab import Lab, Readout, open_lab
from helpers.labs.shell.numbers import evenly, fixed, ladder, rough, short, size, vector

__all__ = [
    "Choice",
    "Handle",
    "Lab",
    "Pin",
    "Points",
    "Readout",
    "Slider",
    "Switch",
    "Timeline",
    "evenly",
    "fixed",
    "ladder",
    "open_lab",
    "rough",
    "short",
    "size",
    "vector",
]
