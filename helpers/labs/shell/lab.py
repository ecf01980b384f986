"""The shell that joins a lab's controls, its computation and its scene."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from helpers import checks
from helpers.labs.shell.controls import Control, Settings
from helpers.locale import for_script, language, phrase, say
from helpers.scenes import Scene
from helpers.scenes.colours import LIGHT
from helpers.scenes.export import export

PREDICT = phrase("Make your prediction first. The lab shows the rest at your first move.")


class Readout(NamedTuple):
    """The numbers that matter, already rounded, and what happened in words."""

    numbers: dict[str, str]
    sentence: str


class Lab:
    """An interactive picture, made by `open_lab`."""

    def __init__(
        self,
        name: str,
        settings: Settings,
        controls: Sequence[Control],
        presets: Mapping[str, Settings],
        compute: Callable[..., Any],
        draw: Callable[[Any], Scene],
        describe: Callable[[Any], Readout],
        alt: str,
        slow: bool = False,
        given: Callable[[], str] = str,
        note: str = "",
    ) -> None:
        self.name, self.controls = name, {control.name: control for control in controls}
        self._compute, self._draw, self._describe = compute, draw, describe
        self._alt, self._slow, self._given, self._note = alt, slow, given, note
        settings = dict(settings)
        self.veiled = bool(settings.pop("predict", False))  # until the reader's first move
        self._defaults = self._accept({control.name: control.default for control in controls})
        self.presets = {label: self._accept(changes) for label, changes in presets.items()}
        self._chosen = self._accept(settings)  # by the reader, and not by a preset
        self.settings = self._defaults | self._chosen
        self._start = self.settings, self._chosen
        self._begun, self._answered, self._answers = False, None, 0
        self._update()

    def set(self, **changes: Any) -> None:
        """Change some settings, as if their controls had been moved."""
        self._change(changes)
        self._update()

    def preset(self, name: str) -> None:
        """Jump to a named case."""
        self._jump(name)
        self._update()

    def begin(self) -> None:
        """The reader sees the lab from now on, so this is the state that Reset returns to."""
        if not self._begun:
            self._begun, self._start = True, (self.settings, self._chosen)

    @property
    def call(self) -> str:
        """The call that opens this lab with its present settings."""
        codes = {name: self.controls[name].code(value) for name, value in self.settings.items()}
        arguments = [self._given(), *(f"{name}={code}" for name, code in codes.items() if code)]
        return f"{self.name}({', '.join(filter(None, arguments))})"

    @property
    def settings_in_words(self) -> str:
        words = (c.words(self.settings[name]) for name, c in self.controls.items() if c.label)
        return " · ".join(filter(None, words))

    def __repr__(self) -> str:
        numbers, sentence = self._shown_readout()
        return "\n".join(filter(None, [self.call, " · ".join(map(" ".join, numbers)), sentence]))

    # A view needs only the next three, and JSON carries all that they take and give.

    def outline(self) -> dict[str, Any]:
        """What never changes. Presets and options go by their English, and `words` shows them."""
        controls: list[dict[str, Any]] = [
            {"name": k, "label": say(c.label), **c.outline()} for k, c in self.controls.items()
        ]
        names = [*self.presets, *(option for c in controls for option in c.get("options", []))]
        words = for_script("view") | {name: say(name) for name in names if say(name) != name}
        fixed = {"name": self.name, "slow": self._slow, "colours": LIGHT, "language": language()}
        return fixed | {"controls": controls, "presets": list(self.presets), "words": words}

    def state(self) -> dict[str, Any]:
        """What the view shows now."""
        numbers, sentence = self._shown_readout()
        notes = [self.controls[name].note(value) for name, value in self.settings.items()]
        return {
            "answers": self._answered,
            "count": self._answers,  # so that a second answer to one request is still a change
            "controls": {k: c.state(self.settings, self.result) for k, c in self.controls.items()},
            "preset": next((name for name in self.presets if self._is_at(name)), None),
            "scene": export(self.scene, secrets=not self.veiled),
            "alt": f"{self._alt} {sentence}",
            "numbers": numbers,
            "sentence": sentence,
            "note": " ".join(filter(None, [self._note, *notes])),
            "settings": self.settings_in_words,
            "call": self.call,
            "veiled": self.veiled,
            "failed": bool(self.failure),
        }

    def respond(self, request: Mapping[str, Any]) -> None:
        """Take the reader's steps, and compute once. An error becomes part of the state."""
        is_new, before = request["id"] != self._answered, self.settings
        self.begin()
        self._answered, self._answers = request["id"], self._answers + 1
        try:
            for step in request["steps"] if is_new else []:
                self._take(step)
            if self.settings is not before:
                self._update()
        except Exception as error:  # Jupyter would show nothing of it
            self.failure = _stopped(error)

    def _take(self, step: Mapping[str, Any]) -> None:
        if "preset" in step:
            self._jump(step["preset"])
        if "reset" in step:
            self.settings, self._chosen = self._start
        for name, value in step.get("set", {}).items():
            control = self.controls.get(name)
            self._change(control.changes(value, self.settings) if control else {name: value})
        self.veiled &= not step  # an empty one only asks whether Python is there

    def _accept(self, settings: Settings) -> dict[str, Any]:
        if unknown := settings.keys() - self.controls.keys():
            problem = phrase("{lab} has no setting {name!r}. It has: {known}.")
            known = ", ".join(self.controls)
            raise ValueError(say(problem, lab=self.name, name=min(unknown), known=known))
        return {name: self.controls[name].accept(value) for name, value in settings.items()}

    def _change(self, changes: Settings) -> None:
        changes = self._accept(changes)
        self.settings, self._chosen = self.settings | changes, self._chosen | changes
        self.veiled = False

    def _jump(self, name: str) -> None:
        """The defaults, then the reader's sticky settings, and over both the preset's own."""
        case, chosen = self.presets[checks.one_of("name", name, self.presets)], self._chosen.items()
        self._chosen = {k: v for k, v in chosen if self.controls[k].sticky and k not in case}
        self.settings, self.veiled = self._defaults | self._chosen | case, False

    def _is_at(self, preset: str) -> bool:
        case = self._defaults | self.presets[preset]
        return all(c.sticky or self.settings[k] == case[k] for k, c in self.controls.items())

    def _update(self) -> None:
        try:
            arguments = {k: self.controls[k].argument(value) for k, value in self.settings.items()}
            result = self._compute(**arguments)
            self.scene, self.readout = self._draw(result), self._describe(result)
            self.result, self.failure = result, ""
        except Exception as error:
            self.failure = _stopped(error)  # the old picture would mislead
            raise

    def _shown_readout(self) -> tuple[list[list[str]], str]:
        if self.failure:
            return [], self.failure
        numbers = [[name, value] for name, value in self.readout.numbers.items()]
        return numbers, say(PREDICT) if self.veiled else self.readout.sentence


def _stopped(error: Exception) -> str:
    return say("The lab stopped. {kind}: {error}", kind=type(error).__name__, error=error)


def open_lab(
    name: str,
    settings: Settings,
    controls: Sequence[Control],
    presets: Mapping[str, Settings],
    compute: Callable[..., Any],
    draw: Callable[[Any], Scene],
    describe: Callable[[Any], Readout],
    alt: str,
    *,
    slow: bool = False,
    given: Callable[[], str] = str,
    note: str = "",
) -> Lab:
    """Make a lab: inside a Jupyter widget, or bare in a Python without any.

    `name` is the function that opens it, and `settings` are that call's keywords. A preset is the
    settings that differ from the defaults. `compute(**settings)` gives a result, `draw(result)` its
    scene and `describe(result)` its read-outs, and `alt` says in words what the picture holds.
    A `slow` lab waits for the controls to come to rest. `given()` is the code for those arguments
    of the call that are no settings, and `note` stands under the picture.
    """
    parts = name, settings, controls, presets, compute, draw, describe, alt, slow, given, note
    try:
        from helpers.widgets.host import LabWidget
    except ImportError:
        return Lab(*parts)
    widget: Any = LabWidget(partial(Lab, *parts))
    return widget
