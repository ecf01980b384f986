import pytest

from helpers.exercises import guidance, hint, load, solution


@pytest.fixture(autouse=True)
def fresh_kernel(monkeypatch):
    monkeypatch.setattr(guidance, "_hints_shown", {})
    monkeypatch.setattr(guidance, "mends", {})


def test_hints_come_one_at_a_time_and_stop_at_the_last():
    first, second = load("slacks").hints
    shown = [repr(hint("slacks")) for _ in range(3)]
    assert first in shown[0] and second not in shown[0]
    assert second in shown[1] and 'solution("slacks")' in shown[1]
    assert shown[2] == shown[1]


def test_each_exercise_keeps_its_own_place():
    hint("slacks")
    assert "Hint 1 of 2" in hint("margin")._repr_markdown_()


def test_a_numbered_hint_does_not_move_the_place():
    assert "Hint 2 of 3" in repr(hint("svm_objective", 2))
    assert "Hint 1 of 3" in repr(hint("svm_objective"))


@pytest.mark.parametrize("number", [0, 3, -1, 1.5, "1"])
def test_a_hint_that_does_not_exist(number):
    with pytest.raises(ValueError, match="from 1 to 2"):
        hint("slacks", number)


@pytest.mark.parametrize("function", [hint, solution, load])
def test_an_unknown_name_lists_the_valid_ones(function):
    with pytest.raises(ValueError, match="no exercise called 'slack'.*slacks"):
        function("slack")
