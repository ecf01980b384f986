"""A lab's controls, declared as data. Each knows how to check, show and write its value."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

import numpy as np

from helpers import checks
from helpers.datasets import Dataset
from helpers.labs.shell.numbers import short
from helpers.locale import phrase, say, spellings

MOST_POINTS = 500  # in one lab, so that it can follow a drag
OUT_OF_RANGE = phrase("{name} must be from {low:g} to {high:g}, but is {value}.")
Settings = Mapping[str, Any]


@dataclass
class Control:
    name: str  # the keyword that sets it
    label: str
    default: Any
    _: KW_ONLY
    sticky: bool = False  # once the reader has set it, only a preset that names it changes it

    def accept(self, value: Any) -> Any:
        """The setting for a value that the reader gave, or a ValueError."""
        return value

    def changes(self, value: Any, settings: Settings) -> Settings:
        """The settings that a move in the view asks for."""
        return {self.name: value}

    def argument(self, setting: Any) -> Any:
        """What the lab's computation receives."""
        return setting

    def code(self, setting: Any) -> str:
        """Python for the setting, or nothing if the call can leave it out."""
        return repr(setting)

    def words(self, setting: Any) -> str:
        """The label and the setting, as the control shows them."""
        return f"{say(self.label)} {say(setting)}"

    def note(self, setting: Any) -> str:
        """A line for under the picture."""
        return ""

    def outline(self) -> dict[str, Any]:
        """What the view needs to build the control."""
        raise NotImplementedError

    def state(self, settings: Settings, result: Any) -> dict[str, Any]:
        """What the view needs to show it."""
        return {"value": settings[self.name]}


@dataclass
class Slider(Control):
    """Stops at `values`, and at any other value that it is given and `check` allows."""

    values: Sequence[float]
    text: Callable[[float], str] = short
    check: Callable[[str, Any], float] | None = None  # by default: between the two ends
    only_if: tuple[str, str] | None = None  # greyed out unless this setting has this value

    def accept(self, value: Any) -> float:
        if isinstance(value, int | float) and value in self.values:
            return self.values[self.values.index(value)]
        last = self.text(self.values[-1])  # such as "all"
        if isinstance(value, str) and value in spellings(last):
            return self.values[-1]
        if self.check:
            return self.check(self.name, value)
        low, high = self.values[0], self.values[-1]
        if not low <= checks.number(self.name, value) <= high:
            raise ValueError(say(OUT_OF_RANGE, name=self.name, low=low, high=high, value=value))
        return float(value)

    def words(self, setting: float) -> str:
        return super().words(self.text(setting))

    def code(self, setting: float) -> str:
        if setting == math.inf:
            return "'all'" if self.text(setting) == "all" else "float('inf')"
        return repr(setting)

    def outline(self) -> dict[str, Any]:
        # JSON has no infinity, so that stop goes by its text.
        stops = [[v if v < math.inf else self.text(v), say(self.text(v))] for v in self.values]
        return {"kind": "slider", "stops": stops}

    def state(self, settings: Settings, result: Any) -> dict[str, Any]:
        value = settings[self.name]
        disabled = bool(self.only_if and settings[self.only_if[0]] != self.only_if[1])
        stop = min(int(np.searchsorted(self.values, value)), len(self.values) - 1)
        return {"stop": stop, "text": say(self.text(value)), "disabled": disabled}


@dataclass
class Choice(Control):
    """A menu. The setting is a name in `options`, and the computation gets what it names.

    With no label there is no menu, and only the presets change it.
    """

    options: Mapping[str, Any]
    own_code: Callable[[], str] | None = None  # for the option "yours", which the reader brought

    def accept(self, value: Any) -> str:
        for name, option in self.options.items():
            if option is value:
                return name
        return checks.one_of(self.name, value, self.options)

    def argument(self, setting: str) -> Any:
        return self.options[setting]

    def code(self, setting: str) -> str:
        if setting == "yours" and self.own_code:
            return self.own_code()
        return repr(setting) if len(self.options) > 1 else ""

    def outline(self) -> dict[str, Any]:
        return {"kind": "menu" if self.label else "none", "options": list(self.options)}


@dataclass
class Switch(Control):
    def accept(self, value: Any) -> bool:
        if not isinstance(value, bool):
            raise ValueError(
                say("{name} must be True or False, but is {value!r}.", name=self.name, value=value)
            )
        return value

    def words(self, setting: bool) -> str:
        return say(
            phrase("{label}: on") if setting else phrase("{label}: off"), label=say(self.label)
        )

    def outline(self) -> dict[str, Any]:
        return {"kind": "switch"}


@dataclass
class Timeline(Control):
    """Plays, scrubs and single-steps from 0 to the default, or to where the run ended."""

    last: Callable[[Any], int] | None = None  # the last step that a result has

    def accept(self, value: Any) -> int:
        if checks.count(self.name, value, least=0) > self.default:
            raise ValueError(
                say(OUT_OF_RANGE, name=self.name, low=0, high=self.default, value=value)
            )
        return int(value)

    def words(self, setting: int) -> str:
        return ""  # the read-outs give the step

    def outline(self) -> dict[str, Any]:
        return {"kind": "timeline", "steps": self.default}

    def state(self, settings: Settings, result: Any) -> dict[str, Any]:
        last = self.last(result) if self.last else self.default
        return {"step": min(settings[self.name], last), "last": last}


@dataclass
class Pin(Control):
    """Remembers the settings of `controls`, so that the lab can show that run beside the next."""

    controls: Sequence[Control]
    _: KW_ONLY
    sticky: bool = True

    def accept(self, value: Any) -> dict[str, Any] | None:
        names = [control.name for control in self.controls]
        if value is None:
            return None
        if not isinstance(value, dict) or not set(value) <= set(names):
            problem = phrase("{name} must be None or a dict of {names}, but is {value!r}.")
            raise ValueError(say(problem, name=self.name, names=names, value=value))
        return {c.name: c.accept(value.get(c.name, c.default)) for c in self.controls}

    def changes(self, value: Any, settings: Settings) -> Settings:
        return {self.name: {c.name: settings[c.name] for c in self.controls} if value else None}

    def argument(self, setting: dict[str, Any] | None) -> dict[str, Any] | None:
        return setting and {c.name: c.argument(setting[c.name]) for c in self.controls}

    def code(self, setting: dict[str, Any] | None) -> str:
        codes = {c.name: c.code(setting[c.name]) for c in self.controls} if setting else {}
        pairs = ", ".join(f"{name!r}: {code}" for name, code in codes.items() if code)
        return pairs and f"{{{pairs}}}"

    def words(self, setting: dict[str, Any] | None) -> str:
        return ""  # the note has them

    def note(self, setting: dict[str, Any] | None) -> str:
        if not setting:
            return ""
        words = ", ".join(c.words(setting[c.name]) for c in self.controls if c.label)
        return say("Pinned: {settings}.", settings=words)

    def outline(self) -> dict[str, Any]:
        return {"kind": "pin"}

    def state(self, settings: Settings, result: Any) -> dict[str, Any]:
        return {"value": bool(settings[self.name])}


@dataclass
class Handle(Control):
    """Lets the scene's one editable dot be dragged sideways, in place of a slider."""

    slider: str

    def changes(self, value: Any, settings: Settings) -> Settings:
        return {self.slider: value[0][0]}

    def code(self, setting: None) -> str:
        return ""

    def outline(self) -> dict[str, Any]:
        return {"kind": "points", "most": 1}

    def state(self, settings: Settings, result: Any) -> dict[str, Any]:
        return {"rows": [[settings[self.slider], 1e9, 6]]}  # at the top; class 6 looks like ink


@dataclass
class Points(Control):
    """Two classes of points, which the reader edits wherever the scene has editable Dots.

    The default is a Dataset, and so is the computation's argument. The setting is rows of
    [x₁, x₂, label].
    """

    def accept(self, value: Any) -> list[list[float]]:
        if isinstance(value, Dataset):
            value = np.column_stack([value.X, value.y])
        if isinstance(value, Sequence | np.ndarray) and len(value) == 0:
            return []
        rows = checks.array(self.name, value, ndim=2)
        if rows.shape[1] != 3 or not np.isin(rows[:, 2], (0, 1)).all():
            problem = phrase("{name} must be rows of (x₁, x₂, label), with labels 0 and 1.")
            raise ValueError(say(problem, name=self.name))
        if len(rows) > MOST_POINTS:
            problem = phrase("{name} has {count} rows; a lab takes up to {most}.")
            raise ValueError(say(problem, name=self.name, count=len(rows), most=MOST_POINTS))
        return [[x1, x2, int(label)] for x1, x2, label in rows.tolist()]

    def argument(self, setting: list[list[float]]) -> Dataset:
        rows = np.reshape(setting, (-1, 3))
        return replace(self.default, X=rows[:, :2], y=rows[:, 2].astype(int))

    def code(self, setting: list[list[float]]) -> str:
        return repr(setting) if setting != self.accept(self.default) else ""

    def note(self, setting: list[list[float]]) -> str:
        is_full = len(setting) == MOST_POINTS
        return say("The lab is full, at {most} points.", most=MOST_POINTS) if is_full else ""

    def outline(self) -> dict[str, Any]:
        return {"kind": "points", "most": MOST_POINTS}

    def state(self, settings: Settings, result: Any) -> dict[str, Any]:
        return {"rows": settings[self.name]}
