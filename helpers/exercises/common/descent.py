"""Inputs for a step of gradient descent."""

from helpers.exercises.common.samples import SAMPLES
from helpers.exercises.tasks.softmax_objective import softmax_objective
from helpers.exercises.tasks.svm_objective import svm_objective

# Two objectives, so that a function which calls one of its own cannot pass.
CASES = [
    (objective, s.W, s.X, s.y, s.positive, step_size)
    for s in SAMPLES
    for objective, step_size in [(svm_objective, 0.1), (softmax_objective, 0.5)]
]
