"""Do what a lesson says around each lab, in its order and through the view's own requests.

One step's settings carry over into the next, as they do for a reader.
"""

import itertools
import re
from functools import cache
from pathlib import Path

import nbformat
import numpy as np
import pytest

from helpers import labs
from helpers.labs.shell.verdicts import SENTENCES

REQUESTS = itertools.count()


@cache
def cells(lesson):
    [path] = (Path(__file__).parents[2] / "notebooks").glob(f"{lesson}[_.]*ipynb")
    return {cell.id: cell.source for cell in nbformat.read(path, 4).cells}


class Reader:
    """Opens a lab as its cell does."""

    def __init__(self, cell_id, lesson=None, names=None):
        *imports, call = cells(lesson or cell_id[:2])[cell_id].splitlines()
        names = dict(names or {})
        exec("\n".join(imports), names)
        self.lab = eval(call, names)._lab

    def _do(self, **step):
        self.lab.respond({"id": next(REQUESTS), "steps": [step]})
        assert not self.lab.failure
        return self

    def press(self, name):
        return self._do(reset=True) if name == "Reset" else self._do(preset=name)

    def move(self, **settings):
        return self._do(set=settings)

    def drag(self, index, x1, x2):
        rows = [list(row) for row in self.lab.settings["points"]]
        rows[index][:2] = x1, x2
        return self.move(points=rows)

    def stops(self, name):
        return self.lab.controls[name].values

    def __getitem__(self, name):
        text = self.lab.readout.numbers[name].replace("−", "-")
        return float(re.search(r"-?[\d.]+(e-?\d+)?", text)[0])

    @property
    def says(self):
        return self.lab.readout.sentence

    def curve(self, label):
        return np.array(self.lab.scene.find(label).y)

    def ringed(self, label):
        return set(zip(self.lab.scene.find(label).x, self.lab.scene.find(label).y, strict=True))


def test_00_a_point_dragged_into_the_street_gains_a_ring():
    reader = Reader("00-01")
    assert (6.6, -0.2) not in reader.ringed("support vector")
    for place in [(0.5, 0.5), (0, 0), (-1, 0.5), (2, -2)]:
        assert place in reader.press("Reset").drag(-1, *place).ringed("support vector")


def test_01_both_photographs():
    reader = Reader("01-07")
    assert reader.press("The frog")["loss"] == 12.9
    assert [reader.press("The cat").move(frog=s)["loss"] for s in (2.2, 2.5)] == [2.9, 3.2]
    assert reader.press("Right, but only just")["loss"] > 0 and "wins" in reader.says


def test_01_larger_weights_in_the_same_proportions():
    reader = Reader("01-24").press("Right regions, timid scores")
    timid, wrong = reader["your mean loss"], reader["misclassified"]
    assert reader["with a loss"] == 30 and wrong <= 3
    reader.move(**{name: 10 * value for name, value in reader.lab.settings.items()})
    assert reader["misclassified"] == wrong and reader["your mean loss"] < timid / 4


def test_02_lambda_from_end_to_end_under_each_penalty():
    reader, kept = Reader("02-15"), {}
    for penalty in ("L2", "L1"):
        reader.move(penalty=penalty)
        moves = (reader.move(lam=lam) for lam in reader.stops("lam"))
        kept[penalty] = [moved["weights that are not zero"] for moved in moves]
    assert set(kept["L2"]) == {27} and kept["L1"][0] < 27 / 2 and kept["L1"][-1] == 0


def test_03_the_far_point_and_then_a_smaller_lambda():
    reader = Reader("03-22")
    assert "The SVM has not moved at all" in reader.drag(-1, 1.7, -3.6).says
    for preset in ("Bring it close", "An outlier"):
        assert "The SVM's have moved" in reader.press(preset).says

    def angle_between_the_two():
        return abs(np.diff([np.arctan2(*w) for w, _ in reader.lab.result.lines])[0])

    reader.press("Reset").drag(-1, 1.7, -3.6)
    strong = angle_between_the_two()
    for repeat in (lambda: reader.drag(-1, 1.7, -3.6), lambda: reader.press("Move the far point")):
        reader.press("Reset").move(lam=0.001)
        assert repeat().lab.settings["lam"] == 0.001 and angle_between_the_two() < strong / 1.5


def test_04_the_five_cases_with_the_settings_that_the_last_one_left():
    reader, found = Reader("04-24"), {}
    for case in "ABCDE":
        reader.press(f"Case {case}").move(lam=0)
        moves = (reader.move(examples=examples) for examples in ("all three", "only the first"))
        found[case] = [moved["entries that disagree"] for moved in moves]
    assert [found[case][1] for case in "ABCDE"] == [0, 4, 0, 8, 12]
    assert [found[case][0] > 0 for case in "ABCDE"] == [True, True, False, True, True]


def test_05_a_path_with_batches_of_two_never_rests():
    reader = Reader("05-15").move(batch_size=2)
    assert reader.says.startswith("Noisy")
    for step_size in reader.stops("step_size")[10:]:
        reader.move(step_size=step_size)
        assert "has not come to rest" in reader.says or "Training stopped" in reader.says
    assert reader.press("Noisy").says.startswith("Noisy")
    assert reader.press("Decay").says.startswith("Converging") and "rest" not in reader.says


@pytest.mark.parametrize("pins_first", [True, False])
def test_05_the_main_lab_from_the_first_prediction_to_the_penguins(pins_first):
    reader = Reader("05-17").move(pinned=pins_first)
    calm = {name: reader.curve(name)[100:].std() for name in ("one batch", "all data")}
    usual = reader["loss"]
    reader.move(batch_size=1)
    assert all(reader.curve(name)[100:].std() > 3 * calm[name] for name in calm)
    noisy = reader["loss"]
    assert reader.move(lam=1)["loss"] > noisy
    words = [reader.move(lam=0.1, step_size=s).says.split(":")[0] for s in (8, 10, 12)]
    assert words == ["Oscillating", "Diverging", "Diverging"]

    for _ in range(2):
        assert reader.press("Decay")["loss"] < reader["pinned loss"] == noisy
        assert reader.curve("one batch")[150:].std() > 3 * reader.curve("all data")[150:].std()
        reader.press("Reset")
    assert reader.press("Strong λ")["loss"] / usual == pytest.approx(5, abs=0.7)
    assert reader["training accuracy"] > 80 and reader.says.startswith("Converging")
    reader.press("Reset")
    for loss in ("softmax", "SVM"):
        assert reader.move(lam=0, step_size=100, loss=loss).says.startswith("Oscillating")
    assert reader.move(loss="squared SVM").says.startswith("Diverging")

    def share_of_good_runs(**settings):
        reader.press("Reset").move(**settings)
        runs = (reader.move(step_size=size) for size in reader.stops("step_size")[::3])
        return np.mean([run["training accuracy"] >= 90 for run in runs])

    assert "press **Reset**" in cells("05")["05-22"]
    raw = share_of_good_runs(data="penguins in mm")
    assert share_of_good_runs(data="penguins") > 0.85 and raw < 0.5
    assert share_of_good_runs(data="penguins in mm", decay=True) > raw + 0.2


def test_05_the_table_defines_every_word_that_a_lab_can_say():
    assert {*re.findall(r"(?m)^\| \*\*(.+?)\*\*", cells("05")["05-18"])} == {*SENTENCES} - {None}


def test_06_the_best_margin_after_the_length_was_changed():
    reader = Reader("06-11").move(length=100)
    margins = {angle: reader.move(angle=angle)["your margin"] for angle in range(25, 50)}
    assert max(margins, key=margins.get) == pytest.approx(37, abs=1)
    assert max(margins.values()) == pytest.approx(0.9, abs=0.015)


def test_07_the_stray_point_goes_left_then_home_then_very_far():
    reader = Reader("07-21")
    edge = reader.lab.scene.panels[0].x.low
    assert [reader.drag(-1, x1, 0.8)["margin"] for x1 in (-2, -4, edge)] == [1.78] * 3
    rings = ["has slack: α = C", "on a kerb: 0 ≤ α ≤ C"]
    for x1, wanted in [(0.5, [True, False]), (1.5, [False, True]), (3, [False, False])]:
        assert [(x1, 0.8) in reader.drag(-1, x1, 0.8).ringed(ring) for ring in rings] == wanted
    data, svm = reader.press("A very far one").lab.result
    assert data.X[-1, 0] == -30 and (svm.predict(data.X) != data.signs)[:-1].sum() == 5
    assert abs(svm.w[0]) < 0.05 * abs(svm.w[1])


def test_08_soft_then_moons_then_xor():
    reader = Reader("08-17").move(C=1)
    assert (reader["training error"], reader["held-out error"]) == (17, 19)
    good = reader.press("Moons")["held-out error"]
    assert reader.move(gamma=0.01)["held-out error"] > good + 5
    assert reader.move(gamma=100)["support vectors"] == 60 and "Overfitting" in reader.says
    reader.press("XOR")
    assert [reader.move(degree=d)["training error"] > 25 for d in (1, 2, 6)] == [1, 0, 0]


# What the read-outs or the sentence must show beside each of the deck's answers.
BESIDE_THE_ANSWER = {
    1: "loss 0.60",
    2: "no longer lead by 1",
    3: "About right",
    4: "The SVM has not moved at all",
    5: "right to eight digits",
    6: "has not come to rest",
    7: "Diverging",
    8: "your margin 0.32",
    9: "on a kerb 2",
    10: "C 100",
    11: "it is a curve",
    12: "held-out error 19%",
    14: "momentum arrived at 57",
    15: "Adam arrived at 3",
    16: "training accuracy 51%",
    17: "loss 0.6",
    18: "by least squares 2",
    19: "precision 9%",
    20: "margin 1.63",
    21: "slope in w 4",
}


@pytest.mark.parametrize("number", BESIDE_THE_ANSWER)
def test_the_decks_answer_names_a_choice_and_a_preset_that_shows_it(number):
    ids, deck = list(cells("classroom")), cells("classroom")
    at = next(k for k, id in enumerate(ids) if deck[id].startswith(f"## {number}. "))
    reader = Reader(ids[at + 1], "classroom", vars(labs) | {"toy": labs.kernel.toy})
    choice, *bold = re.findall(r"\*\*(.+?)\*\*", deck[ids[at + 2]])
    assert choice.removesuffix(".") in re.findall(r"(?m)^\d\. (.+)$", deck[ids[at]])
    reader.press(next(name for name in bold if name in reader.lab.presets))
    assert BESIDE_THE_ANSWER[number] in repr(reader.lab)
