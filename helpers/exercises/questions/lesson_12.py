"""Lesson 12: from a line to a network."""

import numpy as np

from helpers.exercises.question import Case, Picker, Question, varied
from helpers.losses import softmax_loss
from helpers.network import Network, network_objective

W1, b1 = np.array([[1, 1], [-1, -1]]), np.zeros(2)
NETWORK = (
    "The network has $b_1 = 0$, and $b_2 = @b2$. The rows of $W_1$ are $(1, 1)$ and $(-1, -1)$, "
    "and those of $W_2$ are $@top$ and $@bottom$."
)


@varied
def network_scores(pick: Picker) -> Question:
    top, bottom = W2 = pick(1, range(1, 4)) * np.array([[-1, -1], [1, 1]])
    x, b2 = pick([-2, -1], range(-4, 5)), pick(1, range(1, 4)) * np.array([1, -1])
    network = Network(W1, b1, W2, b2)
    z, h = W1 @ x, network.hidden(x[None])[0]
    return Question(
        prompt=f"{NETWORK} What are its two scores at $x = @x$?",
        right=network.scores(x[None])[0],
        wrong={
            "no_relu": (W2 @ z + b2, "You left out the ReLU. A negative z becomes 0."),
            "absolute_value": (
                W2 @ abs(z) + b2,
                "The ReLU does not flip a negative z. It cuts it.",
            ),
            "no_bias": (W2 @ h, "You left out b₂."),
            "hidden_units": (h, "That is h. One more layer turns it into scores."),
            "relu_on_scores": (np.maximum(0, W2 @ h + b2), "The scores do not go through a ReLU."),
        },
        why="Only one unit is on, so h = @h, and the scores are W₂h + b₂.",
        hint="Find z = W₁x, then h, and then W₂h + b₂.",
        values=locals(),
    )


two_linear_layers = Question(
    prompt="Keep two layers and a hundred hidden units, but let $h = z$. With two classes, what "
    "is the most complex shape that the boundary can have?",
    right="straight",
    choices=["straight", "bent", "curved"],
    wrong={
        "units_make_corners": (
            "bent",
            "A bend needs a kink. Is there one left in the formula?",
        ),
        "layers_add_power": ("curved", "Put z = W₁x + b₁ into W₂z + b₂, and multiply out."),
    },
    why="A linear function of a linear function is linear, however many units lie between.",
    is_shown_by_lab=True,
).or_else(
    Case(
        "A network has two layers, with five ReLU units between them. With two classes, what is "
        "the most complex shape that its boundary can have?",
        "bent",
        "It is straight wherever no unit switches, and can turn a corner where one does.",
        "What kind of function is the network, in a region where no unit switches on or off?",
    )
)


@varied
def slope_before_relu(pick: Picker) -> Question:
    size, x = pick(1, range(1, 7)), pick([1, -2], range(-4, 5))
    # This bias makes the two scores equal, so that both probabilities are ½.
    top, bottom = W2 = size * np.array([[-1, -1], [1, 1]])
    b2 = size * abs(x.sum()) * np.array([1, -1])
    network, X, y = Network(W1, b1, W2, b2), x[None], np.array([1])
    dscores, is_on = softmax_loss(network.scores(X), y)[1][0], network.hidden(X)[0] > 0
    dh = dscores @ W2
    dz = network_objective(network, X, y, softmax_loss, 0)[2]  # for one example, this is db1
    return Question(
        prompt=f"{NETWORK} The example $x = @x$ has the label 1. What are the two slopes of its "
        "softmax loss in $z$?",
        right=dz,
        wrong={
            "no_gate": (dh, "That is the slope in h. It still has to pass the ReLU."),
            "wrong_unit": (dh * ~is_on, "The slope passes through the unit that is on, not off."),
            "relu_on_slope": (
                np.maximum(0, dh),
                "A negative slope may pass. What counts is the sign of z, not of the slope.",
            ),
            "wrong_sign": (-dz, "Check the label: the 1 is taken from the right class's p."),
            "no_second_layer": (dscores * is_on, "You skipped W₂ on the way back."),
        },
        why="The slopes in h are @dh, and only the unit that is on lets its slope through.",
        hint="Forward first: which unit is on? Then go back from the scores to h, and to z.",
        values=locals(),
    )


zero_start = Question(
    prompt="If all four arrays begin at zero, which of them will SGD change?",
    right="only b2",
    choices=["all four", "W2 and b2", "only b2", "none"],
    wrong={
        "as_before": ("all four", "The slope goes back through W₂. What is left of it?"),
        "last_layer_learns": ("W2 and b2", "The gradient of W₂ is GᵀH / N. What is H?"),
        "nothing_moves": ("none", "One of the four gradients needs neither H nor W₂."),
    },
    why="Each layer's gradient has the other layer as a factor, so both stay at zero.",
    is_shown_by_lab=True,
).or_else(
    Case(
        "$W_1$ begins at random, and $b_1$, $W_2$ and $b_2$ at zero. Which arrays does the first "
        "step of SGD change, with no penalty?",
        "W2 and b2",
        "H is not zero, so W₂ has a gradient. But the slope cannot yet go back through W₂.",
        "The gradient of W₂ has H as a factor, and that of W₁ has W₂.",
    )
)

another_seed = Question(
    prompt="We train a network of three units until its loss stops falling. Then we train again "
    "from another random start. Must it end at the same loss?",
    right="no",
    choices=["yes", "no"],
    wrong={"still_convex": ("yes", "That promise came from convexity. Do we still have it?")},
    why="The loss is not convex, so different starts can end in different valleys.",
    is_shown_by_lab=True,
).or_else(
    Case(
        "We train a linear softmax classifier, with a penalty, until its loss stops falling. Then "
        "we train again from another random start. Must it end at the same loss?",
        "yes",
        "That objective is convex, so every local minimum is the lowest of all.",
        "Is this objective convex?",
    )
)
