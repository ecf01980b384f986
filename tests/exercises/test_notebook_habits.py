"""Answers as they stand in a notebook: among old variables, imports and other cells."""

import gc
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import helpers
from helpers.exercises import check, load, names, solution

EARLIER_CELLS = """
import functools
import numpy as np
from scipy.special import logsumexp
from helpers import geometry, kernels, linear, losses, regularizers
from helpers.exercises import load, solution
from helpers.linear import objective

N, K, T, n, lam, b, gamma = 30, 3, 4, 30, 0.01, 0.0, 1.0
X, y, scores = np.ones((30, 2)), np.arange(30) % 3, np.ones((3, 3))
model = linear.Classifier(np.ones((3, 2)), np.ones(3))
DELTA, eps, LIMIT, VERBOSE = 1.0, 1e-12, 500, False

def hinges(scores, y, delta=DELTA):
    terms = np.maximum(0, scores - scores[range(len(y)), y][:, None] + delta)
    terms[range(len(y)), y] = 0
    return terms

def by_loops(scores, y, delta=DELTA):
    return [np.maximum(0, s - s[c] + delta).sum() - delta for s, c in zip(scores, y)]

def own_scores(scores, y):
    return scores[np.arange(N), y]

def distances(w, b, X):
    return (X @ w + b) / np.sqrt(w @ w + eps)

def logged(function):
    @functools.wraps(function)
    def wrapper(*arguments):
        print(arguments)
        return function(*arguments)
    return wrapper

def defined(text):
    cell = {"np": np}
    exec(text.strip("`").removeprefix("python"), cell)
    return cell

alias, bump, text = losses.hinge_terms, kernels.rbf(1), repr(solution("margin"))
"""


def verdict_on(name, answer):
    """`answer` is an expression for a function, or else for the result from its parameters."""
    if not answer.startswith("="):
        answer = f"= lambda {', '.join(load(name).parameters)}: {answer}"
    cell = {"__name__": "__main__"}
    exec(f"{EARLIER_CELLS}\nanswer {answer}", cell)
    before = dict(cell)
    verdict = check(name, cell["answer"])
    assert all(cell[key] is value for key, value in before.items())
    return verdict


@pytest.mark.parametrize(
    "name, answer",
    [
        ("svm_loss_loops", "= by_loops"),
        ("svm_loss_vectorised", "hinges(X @ W.T, y, delta).sum() / (N := len(X))"),
        ("svm_loss_vectorised", "print(X) or hinges(X @ W.T, y, delta).sum(1).mean()"),
        (
            "svm_loss_vectorised",
            "hinges(np.inner(*[a + 0 for a in (X, W)]), y, delta).sum(1).mean()",
        ),
        ("squared_hinge", "(hinges(scores, y) ** 2).sum(1) * DELTA"),
        ("regularized_loss", "alias(X @ W.T + b, y).sum(1).mean() + lam * np.sum(W**2)"),
        (
            "regularized_loss",
            "losses.svm_loss(X @ W.T + b, y)[0].mean() + lam * regularizers.l2_penalty(W)[0]",
        ),
        ("stable_softmax", "np.exp(scores - logsumexp(scores, 1, keepdims=True))"),
        ("sgd_step", "W - step_size * functools.partial(objective, lam=lam)(W, X, y)[1]"),
        ("signed_distance", "= logged(distances)"),
        ("signed_distance", "= functools.partial(distances)"),
        ("margin", "min(LIMIT, *y * distances(w, b, X))"),
        ("weights_from_alpha", "np.einsum('i,i,ij', alpha, y, X, optimize=True)"),
        ("kernel_decision", "[alpha * y @ kernel(X, z[None])[:, 0] + b for z in Z]"),
    ],
)
def test_constants_libraries_and_the_readers_own_helpers_pass(name, answer):
    verdict = verdict_on(name, answer)
    assert verdict.passed, verdict.message


@pytest.mark.parametrize(
    "name, answer, variable",
    [
        ("svm_loss_loops", "np.resize(by_loops(scores, y), N)", "N"),
        ("svm_loss_loops", "hinges(scores, y)[:, :K].sum(1)", "K"),
        ("svm_loss_vectorised", "hinges(scores, y, delta).sum(1).mean()", "scores"),
        ("svm_loss_vectorised", "hinges(X @ W.T, y, delta).sum() / N", "N"),
        ("svm_loss_vectorised", "hinges(X @ W.T, y, delta).sum() / n", "n"),
        ("cross_entropy", "np.mean(logsumexp(scores, 1) - own_scores(scores, y))", "N"),
        ("penalties", "(np.sum(model.W**2), 1)", "model"),
        ("sgd_step", "= lambda f, W, X, y, lam, eta: objective(W, X, y, lam)", "objective"),
        ("signed_distance", "= lambda w, bias, X: distances(w, b, X)", "b"),
        ("rbf_gram", "= lambda X, Z, g: np.exp(-gamma * ((X[:, None] - Z) ** 2).sum(2))", "gamma"),
        ("slacks", "= lambda w, b, X, labels: np.maximum(0, 1 - y * (X @ w + b))", "y"),
    ],
)
def test_a_leftover_variable_is_named(name, answer, variable):
    verdict = verdict_on(name, answer)
    assert verdict.status == "wrong"
    assert verdict.paragraphs[0].startswith(f"Your function reads {variable},")
    assert "axis of each sum" not in verdict.message


@pytest.mark.parametrize(
    "name, answer",
    [
        ("svm_loss_vectorised", "hinges(X @ W.T, y, delta).sum() ** 3"),  # T is a variable too
        ("signed_distance", "distances(w, b, X) ** 3 * DELTA + VERBOSE"),
        ("margin", "min(LIMIT, *abs(distances(w, b, X)))"),
    ],
)
def test_a_constant_is_not_blamed_for_another_mistake(name, answer):
    verdict = verdict_on(name, answer)
    assert not verdict.passed
    assert "reads" not in verdict.message


@pytest.mark.parametrize(
    "name, answer, ours",
    [
        ("stable_softmax", "= losses.softmax", "softmax"),
        ("stable_softmax", "= logged(functools.partial(losses.softmax))", "softmax"),
        ("squared_hinge", "(alias(scores, y) ** 2).sum(1)", "hinge_terms"),
        ("squared_hinge", "alias(scores, y).sum(1)", "hinge_terms"),  # and wrong besides
        ("cross_entropy", "-losses.log_softmax(scores)[range(len(y)), y].mean()", "log_softmax"),
        ("regularized_loss", "objective(W, b, X, y, losses.svm_loss, lam)[0]", "objective"),
        ("margin", "geometry.margin(w, b, X, y)", "margin"),
        ("margin", "defined(solution('margin').text)['margin'](w, b, X, y)", "exec, solution"),
        ("margin", "defined(text)['margin'](w, b, X, y)", "exec"),
        ("rbf_gram", "bump(X * gamma**0.5, Z * gamma**0.5)", "rbf"),
    ],
)
def test_the_courses_code_is_refused_however_it_is_reached(name, answer, ours):
    verdict = verdict_on(name, answer)
    assert not verdict.passed
    assert f"write it yourself. Your function leaves work to {ours}," in verdict.message


@pytest.mark.parametrize("name", names())
def test_the_solution_itself_is_refused(name):
    assert check(name, load(name).solution).mistakes == ("borrowed",)


def test_the_clean_up_of_old_objects_is_not_the_readers_call():
    class Old:
        def __del__(self):
            solution("margin")

    def penalties(W):
        old = Old()
        old.cycle = old
        del old
        _ = [[] for _ in range(20_000)]  # enough to start the garbage collector
        return np.sum(W**2), np.sum(abs(W))

    assert check("penalties", penalties).passed
    assert gc.isenabled()


@pytest.mark.parametrize(
    "name, answer",
    [
        ("svm_loss_vectorised", "np.mean(by_loops(X @ W.T, y, delta))"),
        ("svm_loss_vectorised", "hinges(np.array([X @ w for w in W]).T, y, delta).sum(1).mean()"),
        ("weights_from_alpha", "sum(a * c * x for a, c, x in zip(alpha, y, X))"),
        ("weights_from_alpha", "np.apply_along_axis(lambda x: x @ (alpha * y), 0, X)"),
    ],
)
def test_a_loop_is_refused_where_the_prompt_asks_for_none(name, answer):
    verdict = verdict_on(name, answer)
    assert not verdict.passed
    assert "Right numbers, but it still loops" in verdict.message


def test_a_debugger_keeps_its_place():
    def debugger(*_):
        return None

    previous = sys.gettrace()
    sys.settrace(debugger)
    try:
        verdict = verdict_on("stable_softmax", "= losses.softmax")
        assert sys.gettrace() is debugger
    finally:
        sys.settrace(previous)
    assert not verdict.passed


def output_of(script, folder):
    """In a process of its own, because a shell takes over __main__ and the display."""
    path = f"import sys; sys.path[:0] = [{str(Path(helpers.__file__).parents[1])!r}, '.']\n"
    command = [sys.executable, "-B", "-X", "utf8", "-c", path + script]
    return subprocess.check_output(command, encoding="utf-8", cwd=folder)


def output_of_cells(cells, folder):
    script = (
        "from IPython import InteractiveShell\n"
        "shell = InteractiveShell.instance(ipython_dir='.')\n"
        f"for cell in {cells!r}: shell.run_cell(cell)"
    )
    return output_of(script, folder)


def test_lines_are_found_in_notebook_cells(tmp_path):
    cells = [
        "import numpy as np\ndef size(W):\n    return np.abz(W)",
        "def penalties(W):\n    return 0, size(W)",
        "from helpers.exercises import check\ncheck('penalties', penalties)",
    ]
    assert "line 3, in size:  return np.abz(W)" in output_of_cells(cells, tmp_path)


def test_lines_are_found_in_a_file_that_is_edited_under_autoreload(tmp_path):
    first = "import numpy as np\n\ndef penalties(W):\n    return 0\n"
    edited = first.replace("return 0", "# Squares.\n    S = W**2\n    return np.abz(S)")
    cells = ["%load_ext autoreload", "%autoreload 2", "from helpers.exercises import check"]
    for time, text in enumerate([first, edited, f"# Moved down.\n\n{edited}"]):
        cells += [
            f"import os, pathlib; pathlib.Path('mine.py').write_text({text!r}); "
            f"os.utime('mine.py', (2e9 + {time},) * 2)",
            "import mine; print(check('penalties', mine.penalties))",
        ]
    output = output_of_cells(cells, tmp_path)
    assert "line 6, in penalties:  return np.abz(S)" in output
    assert "line 8, in penalties:  return np.abz(S)" in output


def test_checking_needs_only_numpy(tmp_path):
    script = (
        "sys.modules.update(dict.fromkeys(['scipy', 'matplotlib', 'pandas', 'IPython']))\n"
        "from helpers.exercises import check, load, names\n"
        "print(*[check(name, load(name).solution).status for name in names()])"
    )
    assert output_of(script, tmp_path).split() == ["wrong"] * len(names())


def test_a_verdict_is_shown_once_wherever_it_stands_in_its_cell(tmp_path):
    cells = [
        "from helpers.exercises import answer, check\ncheck('margin', abs)\nx = 1",
        "check('slacks', abs)",
        "print(check('penalties', abs))",
        "answer('shape_of_scores', 5, 3)\n1 / 0",
        "x",
    ]
    output = output_of_cells(cells, tmp_path)
    for title in ("✗ margin", "✗ slacks", "✗ penalties", "✓ shape_of_scores"):
        assert output.count(title) == 1
