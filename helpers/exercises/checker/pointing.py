"""Point at the reader's own line. Each function gives paragraphs, or none if it finds no line."""

import inspect
import re
import traceback
from types import FrameType

from helpers.exercises import tasks
from helpers.exercises.checker.running import run
from helpers.exercises.checker.source import quote
from helpers.exercises.checker.watching import is_readers, watch
from helpers.exercises.exercise import Case, Function
from helpers.exercises.verdict import code
from helpers.locale import phrase, say

# What numpy's and Python's commonest complaints mean here. The first pattern that fits is used.
ADVICE = {
    r"\((\d+),(\d+)\) \(\2,\1\)": phrase(
        "One of these two arrays is the other's shape transposed."
    ),
    r"matmul|not aligned": phrase(
        "In A @ B, A must have as many columns as B has rows. Write down both shapes, and see "
        "whether the order is wrong or one of them must be transposed."
    ),
    r"broadcast.*\(\d+,\)": phrase(
        "numpy lines shapes up from the right, so a vector acts as a row. To use one number for "
        "each row of a table, make the vector a column, with [:, None] or keepdims=True."
    ),
    r"broadcast": phrase(
        "The shapes on this line do not fit together. Write down the shape of each."
    ),
    r"truth value of an array": phrase(
        "Python's own max, min, if and `and` take one number at a time. For whole arrays, numpy "
        "has np.maximum, np.minimum, np.where and &."
    ),
    r"cannot be interpreted as an integer|only integer scalar arrays": phrase(
        "A whole number is needed here. If this is np.max(a, b), that takes b for an axis: the "
        "larger of two values is np.maximum(a, b)."
    ),
    r"bitwise_(and|or)": phrase(
        "& and | are done before >= and ==. Put each comparison in brackets."
    ),
    r"bitwise_xor|for \^": phrase("In Python, ^ is not a power. That is written **."),
    r"^IndexError": phrase(
        "Check which axis each index runs along, and that it is a whole number."
    ),
    r"^NameError": phrase(
        "Check the spelling. A size or an array has to be worked out from the arguments, inside "
        "your function. For a function or a module, run the cell that defines or imports it."
    ),
    r"^UnboundLocalError": phrase(
        "Give it a first value inside your function. A notebook variable of the same name does "
        "not count."
    ),
    r"object is not callable": phrase(
        "Round brackets call a function, but this is not one. Is a * missing, or is [ ] meant? "
        "Or has a variable taken a function's name, as after sum = 0? Then rename it, and run "
        "del sum."
    ),
    r"'(builtin_function_or_)?method'": phrase(
        "Something here is a function that was never called. Are the brackets after its name "
        "missing, here or on an earlier line?"
    ),
    r"'NoneType'": phrase(
        "Something here is None. Is it the result of a function that has no return?"
    ),
    r"'ellipsis'": phrase("Something here is still the placeholder `...`."),
    r"'tuple'|multiply sequence": phrase(
        "Something here is a tuple or a list, not an array. Does a function that you call return "
        "two things?"
    ),
}


def exception(error: BaseException) -> list[str]:
    """The line that raised `error`, what it said, and what that usually means."""
    said = _without_places(traceback.format_exception_only(error)[-1].strip())
    advice = [say(text) for pattern, text in ADVICE.items() if re.search(pattern, said)]
    *_, (innermost, _) = traceback.walk_tb(error.__traceback__)
    if innermost.f_globals.get("__package__") == tasks.__name__:
        text = phrase(
            "This arose inside the function that you were given. Check what you pass to it: "
            "the shapes were {shapes}."
        )
        advice = [say(text, shapes=_shapes_passed(innermost))]
    return [*raising_line(error), code(said[:300]), *advice[:1]]


def _shapes_passed(frame: FrameType) -> str:
    values = inspect.getargvalues(frame)
    return ", ".join(f"{name} {getattr(values.locals[name], 'shape', ())}" for name in values.args)


def first_float_error(function: Function, case: Case) -> list[str]:
    """Where an infinity or a NaN first arises."""
    error = run(function, case, on_float_error="raise").error
    if not isinstance(error, FloatingPointError):
        return []
    line = raising_line(error)
    return [say("The trouble starts here ({error}):", error=error), *line] if line else []


def first_write(function: Function, case: Case) -> list[str]:
    """Where an argument is first written to."""
    error = run(function, case, read_only=True).error
    return raising_line(error) if error else []


def return_line(function: Function, case: Case) -> list[str]:
    """The last line that the function runs."""
    own_code = getattr(inspect.unwrap(function), "__code__", None)
    frames = watch(function, case).frames
    return [quote(frame, frame.f_lasti) for each, frame in frames.items() if each is own_code]


def raising_line(error: BaseException) -> list[str]:
    """The reader's innermost line, which may be in a helper of theirs."""
    step, last = error.__traceback__, None
    while step:
        last = step if is_readers(step.tb_frame) else last
        step = step.tb_next
    return [quote(last.tb_frame, last.tb_lasti)] if last else []


def _without_places(text: str) -> str:
    """Drop memory addresses and file paths, which differ from run to run."""
    text = re.sub(r" at 0x[0-9a-fA-F]+", "", text)
    return re.sub(r"(?<=[\s('\"])(?:[A-Za-z]:\\|/)[\w.][^\s)'\"]*", "…", text)
