"""Bring the catalogues up to date with the English, compile them, and list what is left to do."""

import sys

import click

from tools.translation import CATALOGUES, catalogues, edition, messages, review


@click.command(help=__doc__)
@click.option("--defer", is_flag=True, help="Let all that needs mending show its English for now.")
def main(defer: bool) -> None:
    current = catalogues.updated(
        [*messages.in_package(), *messages.in_lessons()], catalogues.read()
    )
    if defer:
        review.defer(current)
    for path in CATALOGUES.rglob("*.po"):
        if path.relative_to(CATALOGUES).with_suffix("").as_posix() not in current:
            path.unlink()  # Its lesson has gone, or has another name.
    for name, entries in current.items():
        catalogues.write(name, entries)
    everything = catalogues.flattened(current)
    for name, content in catalogues.compiled(messages.in_package(), everything).items():
        (CATALOGUES / name).write_bytes(content)
    edition.GLOSSARY.write_bytes(edition.glossary().encode())

    homes = {id(entry): name for name, entries in current.items() for entry in entries}
    for entry, fault in (found := review.problems(current)):
        print(f"{homes[id(entry)]}.po: {entry.id!r:.70}: {fault}")
    waiting = sum(not catalogues.korean(entry) for entry in everything.values())
    print(f"To mend: {len(found)}. Shown in English: {waiting}.")
    sys.exit(bool(found))


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    main()
