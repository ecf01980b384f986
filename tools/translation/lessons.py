"""Rewrite a lesson or the glossary, a paragraph or a string at a time.

One walk serves twice: a `translate` that only takes notes gathers the messages.
"""

import re
from collections.abc import Callable

from helpers import locale
from helpers.course import notebooks
from helpers.exercises.catalogue import all_questions
from helpers.locale.code import reword
from tools.translation import KOREAN

Translate = Callable[[str], str]
# A line, or several if an equation spans them, after the marks of a quote, a heading or a list.
PARAGRAPH = re.compile(r"^((?:> ?)*(?:#+ |- |\d+\. )?)((?:\$\$[\s\S]*?\$\$|.)*)", re.MULTILINE)
FORMULA = re.compile(r"\$\$[\s\S]+?\$\$|\$[^$\n]+\$")
HANGUL = re.compile("[가-힣]")


def has_words(text: str) -> bool:
    prose = re.sub(r"`[^`]*`|</?\w[^>]*>|@\w+|\{[^}]*\}", "", FORMULA.sub("", text))
    return r"\text{" in text or bool(re.search("[A-Za-z]{2}", prose))


def markdown(text: str, translate: Translate) -> str:
    def paragraph(found: re.Match[str]) -> str:
        marks, words = found.groups()
        if words.startswith("| ") and HANGUL.search(words):  # a row of terms has both languages
            english, korean, *rest = words.strip("| ").split(" | ")
            return f"{marks}| {' | '.join([english, korean, *map(if_words, rest)])} |"
        return marks + if_words(words)

    def if_words(words: str) -> str:
        return translate(words) if has_words(words) else words

    return PARAGRAPH.sub(paragraph, text)


def lesson(content: bytes, prose: Translate, code: Translate) -> notebooks.Notebook:
    """The notebook in Korean, with no outputs."""
    notebook = notebooks.read(content)
    tasks = [name for cell in notebook["cells"] for name in notebooks.tasks(cell)]
    asked = [name for name in tasks if name in all_questions()]

    def unless_a_name(words: str) -> str:
        is_name = words in tasks or re.fullmatch(r"\w*_\w*", words)
        return code(words) if has_words(words) and not is_name else words

    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            source = reword(cell["source"], unless_a_name, strings=True)
            cell.update(source=source, outputs=[], execution_count=None)
            continue
        # A question owns its text, so the lesson's catalogue has only @its_name.
        text, prompts = cell["source"], {}
        for name in asked:
            text = text.replace(_prompt(name, locale.ENGLISH), f"@{name}")
            prompts[f"@{name}"] = _prompt(name, KOREAN)
        parts = re.split(r"(@[a-z_0-9]+)", markdown(text, prose))
        text = "".join(prompts.get(part, part) for part in parts)
        text = text.replace("](../docs/glossary.md", f"](../docs/{KOREAN}/glossary.md")
        cell["source"] = text.replace("](../", "](../../")
    return notebook


def _prompt(name: str, language: str) -> str:
    with locale.speaking(language):
        return all_questions()[name].fresh(None).prompt
