"""List all that is missing, outdated or wrong in the catalogues."""

from collections.abc import Iterator
from typing import NamedTuple

from helpers import course, labs
from helpers.course import notebooks
from helpers.exercises.catalogue import all_questions
from tools.translation import faults, messages, terms
from tools.translation.catalogues import DEFERRED, Entries, Entry, flattened, korean


class Problem(NamedTuple):
    entry: Entry
    fault: str


def problems(current: dict[str, list[Entry]]) -> list[Problem]:
    everything = flattened(current)
    labels, found = _labels(everything), [*_first_uses(everything)]
    for name, entries in current.items():
        for entry in entries:
            english = entry.id if isinstance(entry.id, str) else entry.id[1]
            if text := korean(entry):
                its = [*faults.faults(english, text, labels)]
                if name.startswith("lessons/"):
                    its += faults.unnamed_labels(english, text, labels)
                found += [Problem(entry, fault) for fault in its]
            elif DEFERRED not in entry.flags:
                found.append(Problem(entry, "It is outdated." if entry.fuzzy else "It is missing."))
    return found


def defer(current: dict[str, list[Entry]]) -> None:
    """Let each entry that has a problem show its English, until somebody can mend it."""
    for entry, _ in problems(current):
        entry.flags |= {DEFERRED, "fuzzy"} if korean(entry) else {DEFERRED}


def _labels(everything: Entries) -> dict[str, str]:
    """The Korean for each choice, and for whatever stands on a lab's control."""
    texts = [choice for question in all_questions().values() for choice in question.choices]
    for message in messages.in_package():
        if message.place in labs.__all__ or "view/" in message.place:
            texts.append(str(message.text))
    return {text: korean(everything.get((None, text))) or text for text in texts}


def _first_uses(everything: Entries) -> Iterator[Problem]:
    """A term has its English where the course first uses it, and again in its own lesson."""
    due = {term for term, _, _ in terms.glossary()} - terms.EVERYDAY
    for path in sorted(course.lessons_folder().glob(course.LESSON)):
        text = "\n".join(cell["source"] for cell in notebooks.read(path.read_bytes())["cells"])
        due |= (own := {term for term, _, _ in terms.rows(text)})
        for message in messages.in_lessons():
            entry = everything.get((None, english := str(message.text)))
            if entry and message.catalogue == f"lessons/{path.stem}" and not message.context:
                yield from (
                    Problem(entry, it) for it in terms.unexplained(english, korean(entry), due)
                )
        due -= own
