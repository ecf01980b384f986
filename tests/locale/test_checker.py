"""In Korean the checker finds just what it finds in English, and says all of it in Korean."""

import ast
import inspect
import re
import unicodedata
from dataclasses import replace

import numpy as np
import pytest

from helpers import course, listing, locale
from helpers.course import notebooks
from helpers.exercises import check, guidance, load
from helpers.exercises.catalogue import course_names
from helpers.exercises.checker import printing, repair
from helpers.locale.code import reword
from helpers.losses import hinge_terms
from tests.support.korean import english_in
from tools.benchmark import checker as benchmark

# The reader's own lines, Python's own errors, and numbers.
AS_IT_IS = r"(줄:  |\w+Error: |def |시작됩니다\()(?s:.*)|\b(inf|nan)\b"
DISTANCE = "def signed_distance(w, b, X):\n    "
STEP = "def momentum_step(W, v, g, step_size, beta):\n    "
# Each body, and some words of its verdict.
ANSWERS = [
    (DISTANCE + "...", "비워 둔 자리"),
    (DISTANCE + "return (X @ w + b) / np.linalg.norm(w)", "올바른 답"),
    (DISTANCE + "print(X @ w + b)", "None을 반환"),
    (DISTANCE + "return str(X @ w)", "str 타입"),
    (DISTANCE + "return X @ w, b", "튜플"),
    (DISTANCE + "return np.sum(X @ w)", "숫자 하나가"),
    (DISTANCE + "return (X @ w)[:, None]", "길이가 1인 축"),
    (DISTANCE + "return w @ X", "열 개수"),
    (DISTANCE + "return max(X @ w, 0)", "np.maximum"),
    (DISTANCE + "return (X @ w + b) / length", "철자"),
    (DISTANCE + "return (X @ w + b) / np.sqrt(-w @ w)", "NaN"),
    (DISTANCE + "return (X @ w - b) / np.linalg.norm(w)", "부호"),
    (DISTANCE + "return X @ w / np.linalg.norm(w)", "b 값을 바꾸면 거리 값도"),
    (DISTANCE + "w /= np.linalg.norm(w)\n    return X @ w + b", "w 인자를 직접"),
    ("u = np.ones(2)\n" + DISTANCE + "return (X @ w + b) / u.sum()", "u 변수"),
    (
        "from helpers import geometry as g\n" + DISTANCE + "return g.signed_distance(w, b, X)",
        "직접",
    ),
    ("def signed_distance(w):\n    return w", "이렇게 시작"),
    (STEP + "return W - g", "새 W, 새 v"),
    (STEP + "return W - step_size * (beta * v + g), 0 * v", "새 v 값이 0으로만"),
    ("def lam_from_c(C, N, K):\n    return C / (N - N)", "나오는 입력:"),
    ("def margin(w, b, X, y):\n    return y * (X @ w + b)", "가장 작은 값"),
    ("def sgd_step(f, W, X, y, lam, rate):\n    return W - f(X, W, y, lam)[1]", "SVM 손실"),
    ("def kernel_decision(a, b, X, y, k, Z):\n    return k(X[0], Z[0]) + b", "2차원 배열"),
    ("def weights_from_alpha(a, X, y):\n    return sum(r for r in (a * y)[:, None] * X)", "반복문"),
    ("def centred_difference(f, W, h):\n    W += h\n    return W", "되돌리세요"),
    (
        "from helpers.losses import hinge_terms\ndef regularized_loss(W, b, X, y, lam):\n"
        "    return hinge_terms(X @ W.T + b, y).sum() / len(y) + 3 * lam * np.sum(W**2)",
        "손실 중 규제항 값이 항상 올바른 값의 3배",
    ),
]


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """So that the search for an edit goes as far in one language as in the other."""
    monkeypatch.setattr(repair, "USUAL_SECONDS", 3)
    monkeypatch.setattr(repair, "MOST_SECONDS", 20)
    monkeypatch.setattr(guidance, "mends", {})


def in_korean(name, function):
    """The Korean verdict's text, once it is seen to match the English one."""
    english = check(name, function)
    with locale.speaking("ko"):
        korean = check(name, function)
    assert replace(korean, paragraphs=()) == replace(english, paragraphs=())
    for ours, theirs in zip(korean.paragraphs, english.paragraphs, strict=True):
        assert ours != theirs or ours.startswith(" ")
        assert not english_in(re.sub(AS_IT_IS, "", ours))
    return "\n".join(korean.paragraphs)


def defined(source):
    name = re.findall(r"^def (\w+)", source, re.MULTILINE)[-1]
    return name, benchmark.Attempt(name, source.splitlines(), {}).function()


@pytest.mark.parametrize("source, words", ANSWERS, ids=range(len(ANSWERS)))
def test_an_unlisted_answer(source, words):
    assert words in in_korean(*defined(source))


@pytest.mark.parametrize(
    "name",
    [
        name if name == "logistic_loss" else pytest.param(name, marks=pytest.mark.slow)
        for name in course_names()
    ],
)
def test_every_listed_mistake(name):
    exercise = load(name)
    in_korean(name, exercise.solution)
    for mistake in exercise.mistakes:
        text = in_korean(name, mistake.function)
        with locale.speaking("ko"):
            assert locale.say(mistake.message) in text


@pytest.mark.slow
def test_the_written_slips():
    for _, written in list(benchmark.read(benchmark.answers("tuned")))[::4]:
        for attempt in filter(benchmark.is_silent, written[:1]):
            in_korean(attempt.name, attempt.function())


def test_translating_an_error_is_not_work_that_was_borrowed(korean):
    def regularized_loss(W, b, X, y, lam):
        return hinge_terms(X @ W.T, y + 0.5)

    verdict = check("regularized_loss", regularized_loss)
    assert "오류가 났습니다" in verdict.message and "borrowed" not in verdict.mistakes


def test_a_lecturers_exercise_is_shown_as_it_was_written(korean, tmp_path, monkeypatch):
    (tmp_path / "twice.py").write_text(
        "from helpers.exercises.exercise import Exercise, Mistake\n"
        "def twice(x): return 2 * x\n"
        "SAME = Mistake('same', lambda x: x, 'The margin is always 1, whatever delta is.')\n"
        "EXERCISE = Exercise(twice, ['the loss'], [(1.0,), (3.0,)], [SAME], [SAME.message])\n"
    )
    monkeypatch.chdir(tmp_path)
    paragraphs = check("twice", lambda x: x + 0).paragraphs
    assert "The margin is always 1, whatever delta is." in paragraphs
    assert "the loss 비교:" in paragraphs
    assert "whatever delta is" in guidance.hint("twice", 1).text


def width(text):
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


@pytest.mark.parametrize("language", locale.LANGUAGES)
def test_the_rows_of_a_comparison_line_up(language):
    with locale.speaking(language):
        lines = printing.comparison(np.eye(2), np.ones((2, 2))).splitlines()
    before = [line.rpartition("[")[0] for line in lines]
    assert len(lines) == 4 and len({(width(each), len(each)) for each in before}) == 1


def shown_code():
    yield from (inspect.getsource(load(name).solution) for name in course_names())
    for path in course.lessons():
        for cell in notebooks.read(path.read_bytes())["cells"]:
            for output in cell.get("outputs", []):
                text = "".join(output.get("data", {}).get("text/markdown", ""))
                yield from re.findall(r"```python\n(.*?)```", text, re.DOTALL)


def without_docstrings(source):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
            del node.body[0]
    return ast.dump(tree)


def test_translated_code_is_the_same_code_and_no_wider(korean):
    sources = list(shown_code())
    assert len(sources) > len(course_names())
    for source in sources:
        assert without_docstrings(reword(source)) == without_docstrings(source)
        for ours, theirs in zip(reword(source).splitlines(), source.splitlines(), strict=True):
            assert width(ours) <= width(theirs), ours
            assert not english_in("".join(re.findall(r'(?:# |""").*', ours))), ours


def test_a_listing_translates_our_comments_only(korean, monkeypatch):
    def readers():
        """The area under the ROC curve."""

    monkeypatch.setattr(listing, "display", (shown := []).append)
    listing.listing(hinge_terms, readers)
    assert "# 정답 클래스는" in shown[0].data and readers.__doc__ in shown[0].data
