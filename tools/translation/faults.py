"""What a Korean text must share with its English, and the slips of style that a rule can find."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from markdown_it import MarkdownIt

from tools.translation import terms
from tools.translation.lessons import FORMULA, HANGUL

PLACE = r"\{[^{}]*\}|@[A-Za-z_][A-Za-z_0-9]*"
CODE = r"`[^`]+`|<code>.*?</code>"
# After a vowel each of these has another form than after a consonant.
PARTICLE = r"은|는|을|를|과|와|으?로|가|나|라|랑|며|면|예요|였|야|이(?![가-힣])"
PARTICLE_AFTER_A_PLACE = re.compile(rf"(?:{PLACE})[$`*'\"”’)\]%]*(?:{PARTICLE})")
POLITE = ("니다", "니까", "세요", "까요", "나요", "가요", "시다", "아니요", "필요")


def faults(english: str, korean: str, labels: Mapping[str, str]) -> Iterator[str]:
    """`labels` has the Korean for whatever a lab shows on a control, or a question as a choice."""
    ours, theirs = _parts(english), _parts(korean)
    # A choice is typed as it is shown, though the English is accepted too.
    for code in ours["code"] - theirs["code"]:
        if (choice := code.strip('`"')) in labels:
            ours["code"][code.replace(choice, labels[choice])] = ours["code"].pop(code)
    if re.search("[Zz]ero", english):  # Korean does not spell that out.
        ours["numbers"]["0"] = max(ours["numbers"]["0"], theirs["numbers"]["0"])
    for kind in ours:
        if lost := ours[kind] - theirs[kind]:
            yield f"It lacks these {kind}: {list(lost.elements())}"
        if added := theirs[kind] - ours[kind]:
            yield f"It has {kind} that the English has not: {list(added.elements())}"
    # A formula's braces are LaTeX, and only its @ marks a place.
    unbraced = FORMULA.sub(lambda formula: re.sub(r"(?<!@)\{", "", formula[0]), korean)
    if found := PARTICLE_AFTER_A_PLACE.search(unbraced):
        yield f"A particle depends on an inserted value: {found[0]}"
    prose = _prose(korean)
    if re.search(r"[은는이가을를과와]\([은는이가을를과와]\)|\(으\)|\(이\)", prose):
        yield "It gives both forms of a particle."
    if ("*" in english or "*" in korean) and _marks_shown(korean) > _marks_shown(english):
        yield "Its asterisks would show. End bold before a bracket or a symbol: **용어**(term)는"
    if prose.count("~") > _prose(english).count("~"):
        yield "Markdown strikes out what stands between two tildes."
    endings = re.findall(r"[가-힣]*[다요죠까](?=[.?!](?:\s|$))", prose)
    if blunt := [word for word in endings if not word.endswith(POLITE)]:
        yield f"Its style is not 합니다 and 하세요: {blunt}"
    if re.search(r"[A-Za-z]{2,}\W+[A-Za-z]{2,}.*[.?]$", prose) and not HANGUL.search(korean):
        yield "It is still English."
    if HANGUL.search(korean):
        for title in re.findall(r"\[[^\]]+\](?=\(http)", korean):  # A work's title stays English.
            english = english.replace(title, "[]")
        yield from terms.faults(_prose(english), prose)


def unnamed_labels(english: str, korean: str, labels: Mapping[str, str]) -> Iterator[str]:
    """A lesson names a control in bold, and must call it what the lab does."""
    for label in re.findall(r"\*\*(.+?)\*\*", english):
        if label in labels and labels[label] not in korean:
            yield f"The lab calls “{label}” “{labels[label]}”."


def _parts(text: str) -> dict[str, Counter[str]]:
    parts = {}
    for kind, pattern in [
        ("code", rf"```[\s\S]*?```|{CODE}"),
        ("formulas", FORMULA.pattern),
        ("links", r"(?<=\])\([^)\s]+\)|https?://[\w./#-]*\w"),
        ("tags", r"</?[a-z][^<>]*>"),
        ("placeholders", PLACE),
        ("numbers", r"[−+]?\d+(?:[.,]\d+)*%?"),
        ("separators", r"(?<!\\)\||\\[nt]"),
    ]:
        parts[kind] = Counter(map(_without_words, re.findall(pattern, text)))
        text = re.sub(pattern, " ", text)
    return parts


def _without_words(part: str) -> str:
    r"""The words in a formula's \text are prose. A suffix on a symbol may come or go."""
    part = re.sub(r"(?<=\w)\\text\{[^{}]*\}", "", part)
    return re.sub(r"\\text\{[^{}]*\}", r"\\text{}", part)


def _prose(text: str) -> str:
    return re.sub(rf"{CODE}|{PLACE}|(?<=\])\([^)\s]+\)|</?[a-z][^<>]*>", "", FORMULA.sub("", text))


def _marks_shown(text: str) -> int:
    return MarkdownIt().renderInline(FORMULA.sub("$x$", text)).count("*")
