"""What must hold for every exercise, including one added tomorrow."""

import inspect
import json
import re
from pathlib import Path

import numpy as np
import pytest

from helpers.exercises import check, load, names, solution
from helpers.exercises.common.samples import SAMPLES

SIGNATURES = {
    "svm_loss_loops": "scores, y",
    "svm_loss_vectorised": "W, X, y, delta",
    "squared_hinge": "scores, y",
    "penalties": "W",
    "regularized_loss": "W, b, X, y, lam",
    "stable_softmax": "scores",
    "cross_entropy": "scores, y",
    "logistic_loss": "f, y",
    "centred_difference": "f, W, h",
    "svm_objective": "W, X, y, lam",
    "softmax_objective": "W, X, y, lam",
    "sgd_step": "objective, W, X, y, lam, step_size",
    "sgd_loop": "objective, W, X, y, lam, step_size, batches",
    "signed_distance": "w, b, X",
    "margin": "w, b, X, y",
    "slacks": "w, b, X, y",
    "weights_from_alpha": "alpha, X, y",
    "rbf_gram": "X, Z, gamma",
    "kernel_decision": "alpha, b, X, y, kernel, Z",
}
MISTAKES = [
    pytest.param(name, mistake, id=f"{name}-{mistake.name}")
    for name in names()
    for mistake in load(name).mistakes
]
every_exercise = pytest.mark.parametrize("name", names())


def defined(source, name):
    """The function that a cell holding `source` would define, with only np imported."""
    cell = {"np": np}
    exec(source, cell)
    return cell[name]


@pytest.mark.parametrize("name", SIGNATURES)
def test_the_lessons_can_rely_on_names_and_signatures(name):
    assert ", ".join(load(name).parameters) == SIGNATURES[name]


@every_exercise
def test_an_exercise_is_complete(name):
    exercise = load(name)
    assert exercise.name == name
    assert 2 <= len(exercise.hints) <= 3
    assert len({mistake.name for mistake in exercise.mistakes}) == len(exercise.mistakes)
    assert len({mistake.message for mistake in exercise.mistakes}) == len(exercise.mistakes)


@every_exercise
def test_the_solution_shown_passes_when_pasted_into_a_cell(name):
    source = re.fullmatch(r"```python\n(.*)```", solution(name)._repr_markdown_(), re.DOTALL)[1]
    assert source == inspect.getsource(load(name).solution)
    verdict = check(name, defined(source, name))
    assert verdict.passed and len(verdict.paragraphs) == 1  # with no remark


@every_exercise
def test_rounding_to_float32_passes(name):
    pasted = defined(inspect.getsource(load(name).solution), name)

    def rounded(*arguments):
        result = pasted(*arguments)
        return [np.float32(r) for r in result] if isinstance(result, tuple) else np.float32(result)

    assert check(name, rounded).passed


@every_exercise
@pytest.mark.parametrize("body", ["...", "pass", "raise NotImplementedError", "return ..."])
def test_a_stub_is_not_attempted(name, body):
    source = f'def {name}({", ".join(load(name).parameters)}):\n    """Do it."""\n    {body}'
    verdict = check(name, defined(source, name))
    assert not verdict.passed
    assert "not attempted yet" in verdict.message


@pytest.mark.slow
@pytest.mark.parametrize("name, mistake", MISTAKES)
def test_every_mistake_gets_its_own_diagnosis(name, mistake):
    assert list(inspect.signature(mistake.function).parameters) == load(name).parameters
    verdict = check(name, mistake.function)
    assert not verdict.passed
    assert verdict.mistakes == (mistake.name,)
    assert mistake.message in verdict.message


def test_the_bug_hunt_finds_its_mistakes():
    exercise = load("svm_objective")
    functions = {mistake.name: mistake.function for mistake in exercise.mistakes}
    case = exercise.cases[-1]
    loss, dW = exercise.solution(*case)
    for name in [
        "no_count",
        "no_right_class",
        "sum_in_gradient",
        "no_penalty_gradient",
        "penalty_factor",
        "wrong_sign",
    ]:
        its_loss, its_dW = functions[name](*case)
        assert its_loss == pytest.approx(loss)
        assert not np.allclose(its_dW, dW)


@pytest.mark.parametrize(
    "name",
    ["svm_loss_loops", "svm_loss_vectorised", "squared_hinge", "penalties", "regularized_loss"]
    + ["stable_softmax", "cross_entropy", "logistic_loss"],
)
def test_the_first_three_lessons_do_not_speak_of_gradients(name):
    exercise = load(name)
    text = " ".join([*exercise.hints, *(mistake.message for mistake in exercise.mistakes)])
    assert not re.search("gradient|derivative|slope", text)


def test_no_ordinary_case_ties_or_sits_on_a_kink():
    for s in SAMPLES:
        rows = np.arange(len(s.y))
        for scores in (s.scores, s.X @ s.W.T, s.X @ s.W.T + s.b):
            gaps = np.abs(scores - scores[rows, s.y][:, None])
            gaps[rows, s.y] = np.inf
            assert np.abs(gaps[..., None] - [0, 0.5, 1, 2]).min() > 1e-3


def test_solutions_give_the_reference_figures():
    reference = json.loads((Path(__file__).parents[1] / "reference.json").read_text("utf-8"))
    for row in reference["cat_car_frog"]["rows"]:
        scores, y = np.array([row["scores"]]), np.array([row["y"]])
        for name, key in [
            ("svm_loss_loops", "hinge"),
            ("squared_hinge", "squared_hinge"),
            ("cross_entropy", "softmax_loss"),
        ]:
            assert load(name).solution(scores, y) == pytest.approx(row[key])


@pytest.mark.parametrize("name", ["svm_objective", "softmax_objective"])
def test_a_solutions_gradient_is_the_slope_of_its_loss(name):
    objective = load(name).solution
    W, *rest = load(name).cases[-1]
    numerical = load("centred_difference").solution(lambda V: objective(V, *rest)[0], W, 1e-6)
    np.testing.assert_allclose(objective(W, *rest)[1], numerical, atol=1e-7)
