"""Find the English that is left in a Korean text."""

import re
from functools import cache

import pytest

from helpers.locale import HERE

# Code, formulas, quotations, and a term's English in brackets after its Korean.
NO_PROSE = r"```[\s\S]*?```|`[^`]*`|\$[^$]*\$|“[^”]*”|(?<=[가-힣*])\([A-Za-z][^()]*\)"


@cache
def _some_are_deferred():
    flags = rb"(?m)^#,.* deferred"
    return any(re.search(flags, path.read_bytes()) for path in HERE.rglob("*.po"))


def need_all_translated():
    if _some_are_deferred():
        pytest.skip("Some entries are deferred, and so are meant to be shown in English.")


def has_hangul(text):
    need_all_translated()
    return bool(re.search("[가-힣]", text))


def english_in(text):
    """Each run of two words or more. A single word is usually a name from the code."""
    need_all_translated()
    word = r"(?<![\w.])[A-Za-z][a-z]++(?![_0-9A-Z=(]|\.[a-z])"
    return re.findall(rf"{word}(?:,? {word})+", re.sub(NO_PROSE, " · ", text))
