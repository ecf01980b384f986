"""Small pieces of the Markdown that Sphinx reads."""

import re


def fenced(text: str, language: str = "python") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def raw(html: str) -> str:
    return fenced(html, "{raw} html")


def within(opening: str, *parts: str) -> str:
    """Markdown inside the HTML element that `opening` opens."""
    tag = re.split(r"\W", opening)[1]
    return "\n\n".join([raw(opening), *filter(None, parts), raw(f"</{tag}>")])
