"""The labs, one to a file. Each takes keywords for its starting settings, and displays itself."""

from helpers.labs.bugs import bug_lab
from helpers.labs.classics import classics_lab
from helpers.labs.compare import compare_lab
from helpers.labs.difference import difference_lab
from helpers.labs.graph import graph_lab
from helpers.labs.hinge import hinge_lab
from helpers.labs.images import image_lab
from helpers.labs.kernel import kernel_lab
from helpers.labs.lift import lift_lab
from helpers.labs.line import line_lab
from helpers.labs.momentum import momentum_lab
from helpers.labs.network import network_lab
from helpers.labs.nudge import nudge_lab
from helpers.labs.path import path_lab
from helpers.labs.regularization import regularization_lab
from helpers.labs.scale import scale_lab
from helpers.labs.sgd import sgd_lab
from helpers.labs.soft_margin import soft_margin_lab
from helpers.labs.street import street_lab
from helpers.labs.threshold import threshold_lab
from helpers.labs.weights import weights_lab

__all__ = [
    "bug_lab",
    "classics_lab",
    "compare_lab",
    "difference_lab",
    "graph_lab",
    "hinge_lab",
    "image_lab",
    "kernel_lab",
    "lift_lab",
    "line_lab",
    "momentum_lab",
    "network_lab",
    "nudge_lab",
    "path_lab",
    "regularization_lab",
    "scale_lab",
    "sgd_lab",
    "soft_margin_lab",
    "street_lab",
    "threshold_lab",
    "weights_lab",
]
