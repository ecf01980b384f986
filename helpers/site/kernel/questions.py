"""A question as the page needs it: in a lesson, and with fresh numbers for practice."""

from html import escape
from typing import Any

import numpy as np

from helpers.exercises import hint, solution
from helpers.exercises.catalogue import find_question
from helpers.exercises.question import Seed
from helpers.locale import say
from helpers.site import words


def posed(name: str, seed: Seed = None) -> dict[str, Any]:
    """Its box is HTML, and its texts are Markdown."""
    question = find_question(name, seed)
    assert question
    form: dict[str, Any] = {"choices": True}  # what it takes to read "12,9" or "65%" as meant
    if question.choices:
        choices = "".join(
            f'<label><input type="radio" name="value" required value="{escape(repr(choice))}">'
            f"{escape(question.labels[choice])}</label>"
            for choice in question.choices
        )
        label = say(words.YOUR_ANSWER)
        box = f'<div class="entry" role="radiogroup" aria-label="{label}">{choices}</div>'
    else:
        right = np.ravel(question.right).astype(float)
        form = {
            "count": right.size,
            "share": bool(abs(right).max() <= 1 and question.decimals != 0),
        }
        field = 'name="value" required autocomplete="off" autocapitalize="off" spellcheck="false"'
        label = f"<span>{escape(question.form.capitalize())}</span>"
        box = f'<label class="entry">{label}<input type="text" {field}></label>'
    return {
        "prompt": question.prompt,
        "box": box,
        "form": form | {"varies": question.varies},
        "hint": hint(name, seed=seed).text.rpartition("\n\n")[0],
        "solution": solution(name, seed=seed).text,
    }
