"""For the few cells that need a package which the course does not install."""

from importlib.util import find_spec

from helpers.locale import say


def installed(package: str) -> bool:
    """Is the package here? If it is not, say that the cell is skipped, and why."""
    is_here = find_spec(package) is not None
    if not is_here:
        print(
            say(
                "Skipped: this cell needs the package “{package}”, which is not installed.",
                package=package,
            )
        )
    return is_here
