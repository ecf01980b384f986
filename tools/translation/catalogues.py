"""Read the .po files, bring them up to date with the English, and compile them."""

import difflib
import io
import json
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import PurePath

from babel.messages import Catalog, mofile, pofile
from babel.messages import Message as Entry

from tools.translation import CATALOGUES, KOREAN
from tools.translation.messages import SCRIPTS, Message

DEFERRED = "deferred"  # the flag of an entry that may stay English until the next release
Key = tuple[str | None, str]  # a context, and the English
Entries = dict[Key, Entry]


def key(context: str | None, text: str | tuple[str, ...] | list[str]) -> Key:
    return context, text if isinstance(text, str) else text[0]


def korean(entry: Entry | None) -> str:
    """Its translation, unless that was written for another English text."""
    if entry is None or entry.fuzzy or not entry.string:
        return ""
    return entry.string if isinstance(entry.string, str) else entry.string[0]


def read() -> Entries:
    entries: Entries = {}
    for path in sorted(CATALOGUES.rglob("*.po")):
        with path.open("rb") as file:
            catalogue = pofile.read_po(file, abort_invalid=True)
        entries |= {key(it.context, it.id): it for it in catalogue if it.id}
    return entries


def updated(messages: Iterable[Message], old: Entries) -> dict[str, list[Entry]]:
    """Each catalogue's entries. One whose English has changed keeps its old Korean, as fuzzy."""
    first: dict[Key, Message] = {}
    for message in messages:
        first.setdefault(key(message.context, message.text), message)
    unused = {k[1]: entry for k, entry in old.items() if k not in first and korean(entry)}
    catalogues: dict[str, list[Entry]] = {}
    for k, message in first.items():
        entry = Entry(message.text, context=message.context)
        entry.auto_comments = [message.place] if message.place else []
        if k in old:
            entry.string, entry.previous_id = old[k].string, old[k].previous_id
            entry.flags = old[k].flags & {"fuzzy", DEFERRED}
        elif near := difflib.get_close_matches(k[1], unused, 1, 0.7):
            entry.string, entry.previous_id = korean(unused[near[0]]), near
            entry.flags = {"fuzzy"}
        if entry.pluralizable and isinstance(entry.string, str):
            entry.string = (entry.string,)  # Korean has one form
        if korean(entry):
            entry.flags, entry.previous_id = set(), []
        catalogues.setdefault(message.catalogue, []).append(entry)
    return catalogues


def flattened(catalogues: dict[str, list[Entry]]) -> Entries:
    return {key(it.context, it.id): it for entries in catalogues.values() for it in entries}


def write(name: str, entries: list[Entry]) -> None:
    path = CATALOGUES / f"{name}.po"
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        pofile.write_po(file, _catalogue(entries), width=0, include_previous=True)


def compiled(messages: list[Message], entries: Entries) -> dict[str, bytes]:
    """The files that the package reads, by their names: one for Python, and one for each script."""
    used: dict[str, Entries] = {name: {} for name in ("python", *SCRIPTS.values())}
    for message in messages:
        place, k = PurePath(message.place), key(message.context, message.text)
        if korean(entries.get(k)):
            used[SCRIPTS[place.parent.name] if place.suffix == ".js" else "python"][k] = entries[k]
    mofile.write_mo(binary := io.BytesIO(), _catalogue(used.pop("python").values()))
    files = {"messages.mo": binary.getvalue()}
    for name, found in used.items():
        words = {english: korean(entry) for (_, english), entry in sorted(found.items())}
        files[f"{name}.json"] = f"{json.dumps(words, ensure_ascii=False, indent=0)}\n".encode()
    return files


def _catalogue(entries: Iterable[Entry]) -> Catalog:
    begun = datetime(2027, 1, 2, tzinfo=UTC)  # A date that moved would change every file.
    catalogue = Catalog(
        KOREAN,
        header_comment="# Losses and Margins in Korean, model-written. See docs/translating.md.",
        project="losses-and-margins",
        version="",
        creation_date=begun,
        revision_date=begun,
        last_translator="none",
        language_team="none",
        msgid_bugs_address="none",
        fuzzy=False,
    )
    for entry in entries:
        catalogue[entry.id] = entry
    return catalogue
