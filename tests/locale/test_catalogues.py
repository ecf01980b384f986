"""The catalogues are whole and current, and the checks on them can fail."""

import gettext
import io
import json

import pytest
from babel.messages import Message as Entry

from tools.translation import CATALOGUES, catalogues, edition, messages, review, terms
from tools.translation.faults import faults, unnamed_labels
from tools.translation.messages import Message

ADVICE = "Run `python -m tools.translation`, as docs/translating.md says."
LABELS = {"yes": "예", "Reset": "초기화"}


@pytest.fixture(scope="module")
def stored():
    return catalogues.read()


def test_no_entry_is_missing_outdated_wrong_or_left_over(stored):
    current = catalogues.updated([*messages.in_package(), *messages.in_lessons()], stored)
    assert review.problems(current) == [], ADVICE
    wanted = set(catalogues.flattened(current))
    assert len(wanted) > 3000 and set(stored) == wanted, ADVICE


def test_what_is_compiled_is_what_the_catalogues_say(stored):
    def read(name, content):
        if name.endswith(".json"):
            return json.loads(content)
        return gettext.GNUTranslations(io.BytesIO(content))._catalog | {"": "its header"}

    for name, content in catalogues.compiled(messages.in_package(), stored).items():
        assert read(name, (CATALOGUES / name).read_bytes()) == read(name, content), ADVICE
    assert edition.GLOSSARY.read_text(encoding="utf-8") == edition.glossary(), ADVICE


@pytest.mark.parametrize(
    ("english", "good", "bad", "fault"),
    [
        ("Take $w^2$.", "$w^2$을 보세요.", "$w^3$을 보세요.", "formulas"),
        (r"$a \text{ or } b$", r"$a \text{ 또는 } b$", r"$a \text{ 또는 } c$", "formulas"),
        (r"$\text{all } i$", r"$\text{모든 } i\text{에}$", r"$i\text{에}$", "formulas"),
        ("It is −0.5.", "값은 −0.5입니다.", "값은 0.5입니다.", "numbers"),
        ("It is 10, not 10.", "10이 아니라 10입니다.", "10입니다.", "numbers"),
        ("It is zero.", "값은 0입니다.", "값은 1입니다.", "numbers"),
        ("See [it](a.md).", "[여기](a.md)를 보세요.", "[여기](b.md)를 보세요.", "links"),
        ("Run `f(x)`.", "`f(x)`를 실행하세요.", "`f(y)`를 실행하세요.", "code"),
        ('Type `"yes"`.', '`"예"`라고 쓰세요.', '`"네"`라고 쓰세요.', "code"),
        ("It is {a:.2f}.", "값은 {a:.2f}입니다.", "값은 {a}입니다.", "placeholders"),
        ("It is @lam.", "값은 @lam입니다.", "값은 @lamb입니다.", "placeholders"),
        ("<b>Go</b>", "<b>시작</b>", "<b>시작", "tags"),
        ("| a b | c d |", "| 가 | 나 |", "| 가 나 |", "separators"),
        ("“{name}” is gone.", "“{name}” 열이 없습니다.", "“{name}”이 없습니다.", "particle"),
        ("Take $x = @x$.", "$x = @x$입니다.", "$x = @x$를 보세요.", "particle"),
        ("{a} is gone.", "{a} 열이 없습니다.", "{a} 이(가) 없습니다.", "both forms"),
        ("**Recall** is", "**재현율**(recall)은", "**재현율(recall)**은", "asterisks"),
        ("1 to 2, 3 to 4", "1에서 2, 3에서 4", "1~2, 3~4", "tildes"),
        ("It is so.", "그렇습니다.", "그렇다.", "style"),
        ("It is so.", "그렇습니다.", "그런 거예요.", "style"),
        ("It is so.", "그렇습니다.", "It is so.", "still English"),
        ("the step size", "학습률", "보폭", "glossary"),
        ("its slope", "그 기울기", "그 그래디언트", "glossary"),
    ],
)
def test_each_kind_of_fault_is_found(english, good, bad, fault):
    assert list(faults(english, good, LABELS)) == []
    assert fault in " ".join(faults(english, bad, LABELS))


def test_a_lesson_calls_a_control_what_the_lab_does():
    assert not list(unnamed_labels("Press **Reset**.", "**초기화**를 누르세요.", LABELS))
    assert list(unnamed_labels("Press **Reset**.", "**리셋**을 누르세요.", LABELS))


def unexplained(paragraphs, due):
    return [fault for pair in paragraphs for fault in terms.unexplained(*pair, due)]


def test_only_the_first_use_of_a_term_needs_its_english():
    plain, explained = ("An epoch.", "에포크입니다."), ("An epoch.", "**에포크**(epoch)입니다.")
    assert not unexplained([explained, plain], {"epoch"})
    assert not unexplained([("An epoch.", ""), plain], {"epoch"}), "the first is deferred"
    assert unexplained([plain, explained], {"epoch"})
    assert not unexplained([("One pass.", explained[1]), plain], {"epoch"})
    assert not unexplained([("2. One epoch: why", "2. 에포크"), explained], {"epoch"})
    assert unexplained([("The *test* set.", "테스트 세트입니다.")], {"test set"})
    assert not unexplained([(r"$$\text{epoch}.$$", r"$$\text{에포크}.$$")], {"epoch"})


def test_changed_english_fails_until_it_is_deferred_and_never_shows_old_korean():
    old = [Entry("The step is too long.", "스텝이 너무 깁니다."), Entry("Take 2.", "3을 쓰세요.")]
    now = [Message("labs", text) for text in ("The step is too short.", "Quite new.", "Take 2.")]
    current = catalogues.updated(now, catalogues.flattened({"labs": old}))
    found = [problem.fault[:14] for problem in review.problems(current)]
    assert found == ["It is outdated", "It is missing.", "It lacks these", "It has numbers"]

    review.defer(current)
    current = catalogues.updated(now, catalogues.flattened(current))
    assert review.problems(current) == []
    content = catalogues.compiled(now, catalogues.flattened(current))["messages.mo"]
    compiled = gettext.GNUTranslations(io.BytesIO(content))
    assert [compiled.gettext(it.text) for it in now] == [it.text for it in now]
