"""How `check` answers whatever it is handed, apart from any one exercise's mathematics."""

import functools
import inspect
import sys
import warnings

import numpy as np
import pytest

from helpers.exercises import check, load


def pasted(name):
    """The solution as the reader's own code: the course's own copy would be refused."""
    cell = {"np": np}
    exec(inspect.getsource(load(name).solution), cell)
    return cell[name]


svm_objective = pasted("svm_objective")
signed_distance = pasted("signed_distance")


def failure(name, function):
    verdict = check(name, function)
    assert not verdict.passed and not verdict
    return verdict.message


def altered(change):
    """The SVM objective, with `change` applied to what it returns."""
    return lambda W, X, y, lam: change(*svm_objective(W, X, y, lam))


@pytest.mark.parametrize("name", ["svm", "", "../checker", None, svm_objective])
def test_an_unknown_name_lists_the_valid_ones(name):
    assert "svm_objective, weights_from_alpha" in failure(name, svm_objective)


def test_a_question_is_sent_to_answer():
    assert 'answer("frog_loss", ...)' in failure("frog_loss", 12.9)


@pytest.mark.parametrize("thing", [None, 3.5, "margin", np.zeros(3)])
def test_something_that_is_no_function(thing):
    assert 'check("margin", margin)' in failure("margin", thing)


@pytest.mark.parametrize("function", [lambda w, X: 0, lambda w, b, X, y, z: 0, len])
def test_a_wrong_signature(function):
    assert "def margin(w, b, X, y):" in failure("margin", function)


def test_other_names_defaults_and_kinds_of_callable_pass():
    class Distance:
        def __call__(self, *arguments):
            return signed_distance(*arguments)

    def with_scale(normal, offset, points, scale=1):
        return scale * signed_distance(normal, offset, points)

    for function in (Distance(), with_scale, functools.partial(with_scale, scale=1)):
        assert check("signed_distance", function).passed


@pytest.mark.parametrize(
    "change",
    [
        lambda loss, dW: (float(loss), dW.tolist()),
        lambda loss, dW: [np.array(loss), np.asfortranarray(dW)],
        lambda loss, dW: (np.array([loss]), dW),
    ],
)
def test_harmless_forms_of_a_result_pass(change):
    assert check("svm_objective", altered(change)).passed


@pytest.mark.parametrize(
    "change, words",
    [
        (lambda loss, dW: loss, "should return 2 things"),
        (lambda loss, dW: dW, "should return 2 things"),
        (lambda loss, dW: (dW, loss), "wrong order"),
        (lambda loss, dW: (loss, dW.T), "transposed"),
        (lambda loss, dW: (loss, dW[None]), "spare axis"),
        (lambda loss, dW: (loss, dW.ravel()), "expected an array of shape (3, 2)"),
        (lambda loss, dW: (loss, None), "None for the gradient"),
        (lambda loss, dW: (loss, ...), "`...` for the gradient"),
        (lambda loss, dW: (str(loss), dW), "type str"),
        (lambda loss, dW: (loss + 0j, dW), "not a real number"),
        (lambda loss, dW: (loss, [[1], [1, 2]]), "rectangular"),
        (lambda loss, dW: (np.nan, dW), "NaN for the loss"),
        (lambda loss, dW: (loss, dW + np.inf), "infinity for the gradient"),
        (lambda loss, dW: (1e308, dW * 0 - 1e308), "Something is wrong"),
        (lambda loss, dW: (loss, dW * 1.001), "always get 1.001 times"),
        (lambda loss, dW: (loss + 0.01, dW), "always out by +0.01"),
    ],
)
def test_a_malformed_result_is_explained(change, words):
    assert words in failure("svm_objective", altered(change))


@pytest.mark.parametrize("weight, valid", [(0, 1), (0.5, 1), (1, 1), (1.5, 0), (-0.5, 0)])
def test_exactly_the_valid_subgradients_pass(weight, valid):
    def objective(W, X, y, lam):
        loss, dW = svm_objective(W, X, y, lam)
        for x, right in zip(X, y, strict=True):
            for j in np.flatnonzero(W @ x - W[right] @ x + 1 == 0):
                dW[j] += weight * x / len(X)
                dW[right] -= weight * x / len(X)
        return loss, dW

    assert check("svm_objective", objective).passed == valid


def test_an_unlisted_mistake_is_placed_and_shown_on_the_smallest_input():
    def objective(W, X, y, lam):
        loss, dW = svm_objective(W, X, y, lam)
        return loss, dW + lam * W**2

    message = failure("svm_objective", objective)
    assert "Something is wrong in the penalty term of the gradient" in message
    assert "Already right: the loss and the data term of the gradient" in message
    assert "X = np.array([[0.8, -0.8]])" in message
    assert "expected  [[-0.72, -1.04]," in message and "got       [[-0.396, -0.364]," in message


@pytest.mark.parametrize(
    "name, function",
    [
        ("svm_objective", lambda W, X, y, lam: (0.0, np.zeros_like(W))),
        ("softmax_objective", lambda W, X, y, lam: (None, np.zeros(W.shape))),
        ("slacks", lambda w, b, X, y: np.zeros(len(y))),
        ("margin", lambda w, b, X, y: 0),
        ("sgd_step", lambda objective, W, X, y, lam, step_size: W),
    ],
)
def test_a_placeholder_of_the_right_shape_is_not_attempted(name, function):
    assert check(name, function).status == "unattempted"


def test_an_attempt_whose_branches_never_run_is_no_placeholder():
    def attempt(w, b, X, y):
        return [1 - w @ x - b if label == 0 else 0 for x, label in zip(X, y, strict=True)]

    assert "gives only 0 for the slacks" in failure("slacks", attempt)


def test_half_an_answer_that_says_so_is_not_attempted():
    def attempt(w, b, X):
        raise NotImplementedError(X @ w)

    assert check("signed_distance", attempt).status == "unattempted"


@pytest.mark.parametrize("name", ["svm_objective", "softmax_objective"])
@pytest.mark.parametrize("factor, mistake", [(0, "no_penalty_loss"), (1, "no_lam")])
def test_a_gradient_that_is_still_zeros_is_not_blamed(name, factor, mistake):
    right = pasted(name)
    verdict = check(
        name, lambda W, X, y, lam: (right(W, X, y, 0)[0] + factor * np.sum(W**2), np.zeros_like(W))
    )
    assert verdict.mistakes == (mistake,)
    assert "only 0 for the gradient" in verdict.message
    assert "term of the gradient" not in verdict.message


def test_a_forgotten_return_is_not_a_stub():
    def attempt(w, b, X):
        print(X @ w + b)

    message = failure("signed_distance", attempt)
    assert "returns None" in message and "print(X @ w + b)" in message
    assert "not attempted" not in message


def test_an_error_deep_in_numpy_points_at_the_readers_innermost_line():
    def length(w):
        return np.linalg.norm(w, axis=3)

    message = failure("signed_distance", lambda w, b, X: (X @ w + b) / length(w))
    line = length.__code__.co_firstlineno + 1
    assert f"line {line}, in length:  return np.linalg.norm(w, axis=3)" in message


def test_nan_points_at_the_line_where_it_starts():
    def attempt(w, b, X):
        length = np.sqrt(-w @ w)
        return (X @ w + b) / length

    assert "length = np.sqrt(-w @ w)" in failure("signed_distance", attempt)


def test_a_changed_argument_points_at_the_write_and_spoils_no_later_check():
    def attempt(w, b, X):
        length = np.linalg.norm(w)
        w /= length
        return X @ w + b / length

    message = failure("signed_distance", attempt)
    assert "changes its argument w in place" in message and "w /= length" in message
    assert load("signed_distance").cases[0][0].tolist() == [3, 4]


def test_exit_and_endless_recursion_do_not_escape():
    def forever(W):
        return forever(W)

    assert "SystemExit" in failure("penalties", lambda W: sys.exit(1))
    assert "RecursionError" in failure("penalties", forever)


def test_the_reader_can_still_interrupt():
    def interrupted(W):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        check("penalties", interrupted)


def test_prints_and_warnings_stay_out_of_the_output(capsys):
    def noisy(w, b, X):
        print(X)
        print(w, file=sys.stderr)
        warnings.warn("careful", stacklevel=1)
        np.log(0)
        return signed_distance(w, b, X)

    assert check("signed_distance", noisy).passed
    assert "prints is hidden" in failure("signed_distance", lambda w, b, X: -noisy(w, b, X))
    assert capsys.readouterr() == ("", "")


def test_the_text_holds_no_address_or_path():
    def attempt(W):
        raise ValueError(f"{object()} in ({np.__file__})")

    verdict = check("penalties", attempt)
    assert repr(verdict) == verdict.message
    assert "ValueError: <object object> in (…)" in verdict.message
    assert __file__ not in verdict.message


def test_the_readers_text_is_escaped():
    def attempt(W):
        raise ValueError("<img src=x>\n\n<img src=y>")

    for verdict in (check("penalties", attempt), check("<img src=x>", attempt)):
        assert "<img" not in verdict._repr_html_()
        assert "&lt;img src=x&gt;" in verdict._repr_html_()
