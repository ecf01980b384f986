"""What a lab says of a run. A verdict looks at the loss curve as it is drawn, and at nothing else.

Lesson 05 defines the words. A run gets one only at its last step, so none flickers during Play.
"""

import numpy as np

from helpers.checks import Array
from helpers.labs.shell.numbers import fixed
from helpers.locale import phrase, say
from helpers.scenes import Axis

# As shares of the chart's height: a gap that nobody could miss, and one that is hard to see.
PLAIN, SLIGHT = 0.02, 0.01
SENTENCES = {
    "Diverging": phrase("Diverging: the loss has climbed from {first} to {last}."),
    "Oscillating": phrase(
        "Oscillating: in the last {steps} steps, the loss swings from {low} to {high}."
    ),
    "Noisy": phrase(
        "Noisy: in the last {steps} steps, the loss jumps about between {low} and {high}."
    ),
    "Converging": phrase("Converging: the loss has come down to {last}, and makes no large jumps."),
    "Still falling": phrase(
        "Still falling: in the last {steps} steps, the loss has dropped by {drop}."
    ),
    "Flat": phrase("Flat: in the last {steps} steps, the loss stays between {low} and {high}."),
    None: phrase("In the last {steps} steps, the loss lies between {low} and {high}."),
}


def ending(curve: Array) -> Array:
    """The last quarter of a run."""
    return curve[-(len(curve) // 4 + 1) :]


def has_exploded(curve: Array) -> bool:
    return bool(curve[-1] > 1e6 * max(1, curve[0]))


def verdict(curve: Array, axis: Axis, lowest: float | None = None) -> str | None:
    """The word for a whole run, if one surely fits."""
    heights = axis.fraction(curve.clip(axis.low, axis.high))
    first_half, second_half = np.array_split(heights, 2)
    end, bottom = ending(heights), heights.min() if lowest is None else axis.fraction(lowest)[0]
    if has_exploded(curve) or end.min() > first_half.max() + PLAIN:
        return "Diverging"
    jump = (end - np.minimum.accumulate(end)).max()
    if jump > PLAIN:
        turns = np.diff(np.sign(np.diff(end)))
        is_far = end.max() - bottom > 2 / 3 * (heights[0] - bottom)
        return "Oscillating" if turns.all() or is_far else "Noisy"
    if lowest is not None and end[-1] - bottom < PLAIN < heights[0] - bottom:
        return "Converging"
    is_falling = second_half[0] - end[-1] > SLIGHT and end[0] - end[-1] > jump
    if is_falling and heights.max() < heights[0] + PLAIN:  # and not just back from a great height
        return "Still falling"
    return "Flat" if np.ptp(second_half) < SLIGHT else None


def commentary(curve: Array, step: int, axis: Axis, lowest: float | None) -> str:
    """What to say at this step of a run."""
    if step == 0:
        return say("This is the start. Press play, or +1.")
    if step < len(curve) - 1:
        rises = (np.diff(curve[: step + 1]) > 1e-9 * abs(curve[:step])).sum()
        said = say(
            "Steps so far on which the loss rose: {count} of {total}.", count=rises, total=step
        )
    else:
        said = in_words(verdict(curve, axis, lowest), curve)
    if lowest is not None:
        said += " " + say("The lowest possible is {loss}.", loss=fixed(lowest, 3))
    return said


def in_words(word: str | None, curve: Array) -> str:
    end = ending(curve).tolist()
    values = {"first": curve[0], "last": end[-1], "low": min(end), "high": max(end)}
    texts = {name: fixed(value, 3) for name, value in values.items()}
    return say(SENTENCES[word], steps=len(end) - 1, drop=fixed(end[0] - end[-1], 3), **texts)


def why_stopped(curve: Array) -> str:
    """What to say at the last step of a run that ended early."""
    if np.isnan(curve[-1]):
        return say("The loss became NaN, so training stopped. Look for 0/0, log 0 or an overflow.")
    if has_exploded(curve):
        return in_words("Diverging", curve) + " " + say("Training stopped there.")
    return say("Training stopped here, because a number became NaN or far too large.")


def penalty_factor(step_size: float, lam: float) -> str:
    """Why one step of this size lets W grow, if the penalty is the reason."""
    if (factor := round(1 - 2 * step_size * lam, 9)) > -1:
        return ""
    return say(
        "At this step the penalty multiplies W by 1 − 2 × step size × λ = {factor}, "
        "which flips W and does not shrink it.",
        factor=fixed(factor),
    )


def overfitting(training_error: float, held_out_error: float) -> str:
    """The errors are in per cent, and are compared as the read-outs round them."""
    if (gap := round(held_out_error) - round(training_error)) < 8:
        return ""
    return say(
        "Overfitting: it does {gap} percentage points better on the data that it trained on.",
        gap=gap,
    )
