"""Copied code stands out, and honest code does not."""

from helpers.classes import similar
from helpers.exercises import catalogue
from tests.support.homework import PECULIAR, body

SHORT = "def margin(w, b, X, y):\n    return min(y * (X.dot(w) + b)) / np.sqrt(w.dot(w))"


def test_a_copy_is_found_under_other_names_and_comments():
    copy = PECULIAR.replace("gaps", "d").replace("total", "out").replace("\n", "  # mine\n")
    work = {"ada": PECULIAR, "bo": f"{SHORT}\n{copy}", "cy": SHORT, "di": body("svm_loss_loops")}
    assert [pair[:2] for pair in similar.pairs(work, [])] == [("ada", "bo")]


def test_what_is_short_given_or_common_is_no_evidence():
    solutions = "\ndef f():\n    ".join(map(body, catalogue.course_names()))
    assert not similar.pairs({"ada": SHORT, "bo": SHORT}, [])
    assert not similar.pairs({"ada": solutions, "bo": solutions}, [])
    assert not similar.pairs({"ada": PECULIAR, "bo": PECULIAR}, [PECULIAR])
    assert not similar.pairs(dict.fromkeys(range(20), PECULIAR), [])
