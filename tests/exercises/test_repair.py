"""The general methods: a slip that is on no list is placed, and the search does no harm."""

import linecache
import re
import tracemalloc
from pathlib import Path

import numpy as np
import pytest

from helpers.exercises import check, guidance, hint, load
from helpers.exercises.checker import bounds, repair
from helpers.exercises.checker.interpreter import Program
from helpers.exercises.grading import grade
from tools.benchmark import checker as benchmark

ADAM = """\
def adam_step(W, m, s, g, t, step_size, beta1, beta2):
    m = beta1 * m + (1 - beta1) * g
    s = beta2 * s + (1 - beta2) * g**2
    m_hat = m / (1 - beta1**t)
    s_hat = s / (1 - beta2**t)
    return W - step_size * m_hat / (np.sqrt(s_hat) + 1e-8), m, s"""
BACKWARD = """\
def network_backward(W2, X, H, dscores):
    dZ = (dscores @ W2) * (H > 0)
    db1 = dZ.mean(axis=0)
    db2 = dscores.mean(axis=0)
    return dZ.T @ X / len(X), db1, dscores.T @ H / len(X), db2"""
DISTANCE = """\
def length(w):
    return np.sqrt(np.sum(w * w))
def signed_distance(w, b, X):
    f = X @ w + b
    return f / length(w)"""
ROC = """\
def roc_points(f, y):
    rates = [0]
    recalls = [0]
    for t in sorted(set(f), reverse=True):
        rates.append(np.mean(f[y == 0] >= t))
        recalls.append(np.mean(f[y == 1] >= t))
    return rates, recalls"""
SOFTMAX = """\
def stable_softmax(scores):
    top = scores.max(axis=1, keepdims=True)
    e = np.exp(scores - top)
    return e / e.sum(axis=1, keepdims=True)"""
COUNTS = """\
def precision_recall(f, y, threshold):
    alarm = f >= threshold
    tp = np.sum(alarm & (y == 1))
    fp = np.sum(alarm & (y == 0))
    return tp / (tp + fp), tp / np.sum(y)"""
BROADCAST = """\
def broadcast_backward(b, G):
    db = G
    if b.shape[0] == 1:
        db = db.sum(axis=0, keepdims=True)
    if b.shape[1] == 1:
        db = db.sum(axis=1, keepdims=True)
    return db"""
ANSWERS = benchmark.answers("tuned")


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """So that a slow machine finds what a fast one does."""
    monkeypatch.setattr(repair, "USUAL_SECONDS", 3)
    monkeypatch.setattr(repair, "MOST_SECONDS", 20)
    monkeypatch.setattr(guidance, "_hints_shown", {})
    monkeypatch.setattr(guidance, "mends", {})


def defined(source, *changes):
    for old, new in changes:
        assert old in source
        source = source.replace(old, new)
    name = re.findall(r"^def (\w+)", source, re.MULTILINE)[-1]
    return benchmark.Attempt(name, source.splitlines(), {}).function()


def checked(source, *changes):
    function = defined(source, *changes)
    return check(function.__name__, function)


def quoted(verdict):
    return [int(n) for n in re.findall(r"^ +line (\d+), in \w+:  \S", verdict.message, re.M)]


@pytest.mark.parametrize(
    "source, changes, lines, words",
    [
        (
            ADAM,
            [("(np.sqrt(s_hat) + 1e-8)", "np.sqrt(s_hat + 1e-8)")],
            [6],
            "after the square root",
        ),
        (ADAM, [("+ 1e-8", "- 1e-8")], [6], "tiny gradient"),
        (ADAM, [("g**2", "g")], [3], "missing step"),  # which makes W NaN
        (ADAM, [("m / (", "m * ("), ("s / (", "s * (")], [4, 5], "two small changes"),
        (ADAM, [("+ (1 - beta1)", "- (1 - beta1)"), ("g**2", "g * 2")], [2, 3], "wrong sign"),
        (BACKWARD, [("(dscores @ W2)", "1.0")], [2], "Changing W2 and dscores made no"),
        (BACKWARD, [("= dZ.mean", "= dscores.mean")], [3], "one variable in place of another"),
        (BACKWARD, [("dZ.mean(axis=0)", "dZ.mean(axis=1)")], [3], "axis"),
        (
            BACKWARD,
            [(" * (H > 0)", "\n    dZ = np.sin(dZ + 3) * np.cos(H) / 7 + 5")],
            [2, 3],
            "first go wrong",
        ),
        (DISTANCE, [("w + b", "w\n    f + b")], [5], "result of that line kept"),
        (DISTANCE, [("w * w", "w * w * w * w")], [2], "in length"),
        (DISTANCE, [("X @ w + b", "-X @ w - b")], [4], "wrong sign"),
        (ROC, [("rates = [0]", "rates = []")], [2], "one point for (0, 0)"),
        (COUNTS, [("(y == 0)", "y == 0")], [4], "Look at the brackets"),
        (COUNTS, [("& (y == 0)", "and y == 0")], [4], "wrong operator"),
        ("def lam_from_c(C, N, K):\n    return 1 / min(K - 1, 2) * C * N", [], [2], "brackets"),
    ],
)
def test_a_slip_is_placed(source, changes, lines, words):
    verdict = checked(source, *changes)
    assert not verdict.passed and words in verdict.message
    assert set(lines) <= set(quoted(verdict)) and quoted(verdict)[0] in lines, verdict.message


@pytest.mark.parametrize(
    "source, change, lines",
    [
        (BACKWARD, ("dZ.mean(axis=0)", "dZ[:, :, None]"), {3}),
        (BROADCAST, ("if b.shape[1]", "elif b.shape[1]"), {5}),
        (ROC, ("[0]", "[]"), {2, 3}),
        (SOFTMAX, ("scores.max(axis=1, keepdims=True)", "scores.max"), {2, 3}),
    ],
)
def test_no_good_line_is_blamed_for_a_wrong_shape_or_an_error(source, change, lines):
    verdict = checked(source, change)
    assert verdict.status == "wrong" and set(quoted(verdict)) <= lines, verdict.message


def test_two_arrays_may_come_as_the_rows_of_one():
    assert checked(ROC, ("rates, recalls", "np.array([rates, recalls])")).passed


@pytest.mark.parametrize(
    "change", [("scores - top", "top - scores"), ("max(axis=1, keepdims=True)", "max(axis=1)")]
)
def test_the_last_hint_leads_to_a_pass(change):
    taken_out, put_in = (line[1:] for line in checked(SOFTMAX, change).mended.splitlines())
    assert checked(SOFTMAX, change, (taken_out, put_in)).passed


def test_the_last_row_of_a_loop_is_not_doubted():
    source = "def slacks(w, b, X, y):\n    for x in X:\n        pass\n    return np.cos(y) + x @ w"
    assert "Start there" not in checked(source).message


@pytest.mark.parametrize("guard", ["1e-7", "1e-12"])
def test_adam_may_have_another_guard(guard):
    assert checked(ADAM, ("1e-8", guard)).passed


def test_every_line_that_would_do_is_named():
    source = "def weights_from_alpha(alpha, X, y):\n    c = -alpha * y\n    return c @ X"
    assert quoted(checked(source)) == [2, 3]


def test_the_mended_line_is_only_the_last_hint():
    verdict = checked(ADAM, ("g**2", "g"))
    assert "g ** 2" not in verdict.message + verdict._repr_html_()
    *others, last = [hint("adam_step").text for _ in range(3)]
    assert "+    s = beta2 * s + (1 - beta2) * g ** 2" in last and "g ** 2" not in "".join(others)
    assert checked(ADAM).passed
    assert "Hint 2 of 2" in hint("adam_step").text
    assert quoted(grade("adam_step", defined(ADAM, ("g**2", "g")))) == [3]
    assert "Hint 2 of 2" in hint("adam_step").text  # marking gives nothing away


def test_time_decides_only_the_help(monkeypatch):
    monkeypatch.setattr(repair, "USUAL_SECONDS", -1)
    monkeypatch.setattr(repair, "MOST_SECONDS", -1)
    assert checked(ADAM).passed
    verdict = checked(ADAM, ("g**2", "g"))
    assert verdict.status == "wrong" and not verdict.mended


def test_without_an_edit_the_lines_are_narrowed_down(monkeypatch):
    monkeypatch.setattr(repair, "slips", lambda trial: [])
    verdict = checked(ADAM, ("s / (1 - beta2**t)", "np.cos(s) + 2"))
    assert quoted(verdict) == [5] and "first go wrong on this line" in verdict.message
    assert "steps of the solution: m_hat" in verdict.message


def test_without_source_the_other_methods_remain():
    function = defined(ADAM, ("s / (1 - beta2**t)", "2 * s"), ("step_size * m_hat", "m_hat"))
    del linecache.cache[function.__code__.co_filename]
    message = check("adam_step", function).message
    assert "Changing step_size made no difference to the new W" in message
    assert (
        "steps of the solution: m_hat" in message and "no step of the solution is s_hat" in message
    )


def test_stale_source_is_not_blamed():
    function = defined(DISTANCE, ("w + b", "w - b"))
    linecache.cache[function.__code__.co_filename][2][3] = "    f = X @ w * b\n"
    assert not quoted(check("signed_distance", function))


def test_a_lecturers_exercise_needs_no_list(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    right = "def spread(X):\n    c = X - X.mean(axis=0)\n    return np.sqrt(np.mean(c**2, axis=0))"
    Path("spread.py").write_text(
        "import numpy as np\nfrom helpers.exercises.common.samples import SAMPLES\n"
        f"from helpers.exercises.exercise import Exercise\n{right}\n"
        "EXERCISE = Exercise(spread, ['the spreads'], [(s.X,) for s in SAMPLES[1:]])",
        encoding="utf-8",
    )
    assert checked(right).passed and "no hint" in hint("spread").text
    verdict = checked(right, ("X.mean(axis=0)", "X.mean()"))
    assert quoted(verdict) == [2] and verdict.mistakes == ("slip_axis",)
    assert "X.mean(axis=0)" in hint("spread").text


@pytest.mark.parametrize(
    "right, case, slip, words",
    [
        ("sorted(a)[-k]", "[3, 1, 2], 1", "sorted(a)[k]", "a = [3, 1, 2]"),
        ("a[:, k]", "np.eye(2, 3), 1", "a[:, 0]", "would mend it"),
        ("np.log(k * a)", "np.arange(3.0), 2", "np.log(k + a)", "expected  [-inf,"),
    ],
    ids=["a plain list", "no arithmetic", "an infinite answer"],
)
def test_a_lecturers_exercise_of_one_case(right, case, slip, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = f"def mine(a, k):\n    return {right}"
    Path("mine.py").write_text(
        f"import numpy as np\nfrom helpers.exercises.exercise import Exercise\n{source}\n"
        f"EXERCISE = Exercise(mine, ['it'], [({case})], no_loops=True)",
        encoding="utf-8",
    )
    assert checked(source).passed
    assert words in checked(source, (right, slip)).message


@pytest.mark.parametrize(
    "line",
    [
        "open('log', 'a').close()",
        "np.save('log', w)",
        "w.tofile('log')",
        "import os",
        "global count; count = 1",
        "notes.append(1)",
        "table[0] += 1",
        "np.random.seed(0)",
    ],
)
def test_a_function_that_does_more_than_compute_is_not_searched(line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = "notes, table = [], np.zeros(1)\n" + DISTANCE
    verdict = checked(source, ("    f = X @ w + b", f"    {line}\n    f = X @ w - b"))
    assert not verdict.passed and not verdict.mended and "small change" not in verdict.message


def test_a_function_that_prints_is_searched_in_silence(capsys):
    assert checked(DISTANCE, ("    f = X @ w + b", "    print(w)\n    f = X @ w - b")).mended
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "return 9 ** 9 ** 9",
        "return np.ones((999, 999, 999))",
        "return np.arange(1 / 1e-12)",
        "return sum(range(999 * 999))",
        "return np.repeat(w, np.arange(50) ** 5)",
        "while True: w = w[..., None] * np.ones(9)",
        "a = np.ones(999); return np.where(a[:, None, None], a[:, None], a)",
        "a = []; a.append(a); a.append(a); return np.array(a)",
        "a = [1]\n    while True: a += a",
        "a = [1]\n    while True: a = [a, a]",
        "return f(w)",
        "return w.__class__",
    ],
)
def test_edited_code_is_bounded(body):
    program = Program(defined(f"def f(w):\n    {body}"))
    tracemalloc.start()
    with pytest.raises((bounds.Refused, RecursionError)):
        program.run(bounds.MOST_STEPS, np.ones(50))
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert most < 10e6


def test_the_search_leaves_the_cases_as_they_were():
    before = repr(load("adam_step").cases)
    assert checked(ADAM, ("    m = beta1 * m", "    m = m.copy()\n    m = beta2 * m")).mended
    assert repr(load("adam_step").cases) == before


def test_every_right_answer_passes_and_is_interpreted_as_python_runs_it():
    for right, _ in benchmark.read(ANSWERS):
        function, case = right.function(), load(right.name).cases[2]
        assert check(right.name, function).passed, right.source
        ours = Program(function).run(bounds.MOST_STEPS, *case)
        assert repr(ours) == repr(function(*case)), right.source


@pytest.mark.parametrize(
    "kind, least",
    [
        ("written", 0.9),
        pytest.param("planted", 0.9, marks=pytest.mark.slow),
        pytest.param("double", 0.6, marks=pytest.mark.slow),
    ],
)
def test_a_seeded_sample_of_the_benchmark(kind, least):
    some = "\n\n".join(ANSWERS.split("\n\n")[1:33:3])
    outcomes = [benchmark.outcome(each) for each in benchmark.attempts(some, 1, 0)[kind][:12]]
    assert len(outcomes) >= 10 and not any(each.passed for each in outcomes)
    assert np.mean([each.helped for each in outcomes]) >= least
    assert not any(each.misled for each in outcomes)
