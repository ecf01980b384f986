"""Data sets, the table reader and the solvers give the same data in Korean, and speak it."""

import ast
import gzip
import io
import re

import numpy as np
import openpyxl
import pytest

from helpers import course, locale
from helpers.converge import fit
from helpers.datasets import load_images, load_table, penguins, toy
from helpers.gradcheck import check_gradient
from helpers.losses import softmax_loss, svm_loss
from helpers.optional import installed
from helpers.svm import fit_svm
from helpers.sweep import sweep
from tests.support.korean import english_in, has_hangul

TAUGHT = """losses linear regularizers optimize geometry kernels momentum network autodiff classics
thresholds search valley""".split()  # noqa: SIM905
SIZES = [f"{3 + k * 7 % 31 / 10:.1f}" for k in range(30)]
KINDS = list("가나다" * 10)


def table(**columns):
    columns = {"길이": SIZES, **columns, "종류": columns.get("종류", KINDS)}
    rows = [columns, *zip(*columns.values(), strict=True)]
    return "".join(";".join(map(str, row)) + "\n" for row in rows)


def workbook():
    book = openpyxl.Workbook()
    book.active.title = "측정"
    for line in table().splitlines():
        book.active.append(line.split(";"))
    book.active.row_dimensions[3].hidden = True
    book.create_sheet("메모")
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "표.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_table(path, **{"label": -1, **options})

    return read


def assert_korean(text):
    # What the reader names a feature is typed in calls, and so is the same in both languages.
    assert english_in(text.replace("is missing", "")) == []
    assert all(has_hangul(line) for line in text.splitlines())
    assert not re.search(r"\b(lines?|rows?|in|and|more)\b(?![=(]|[가-힣])|\{\w*\}", text)


UNTIDY = {
    "ID로 판단해 제외한 열: “학번”": table(학번=range(100, 130)),
    "“학번” 값이 같은 행은": table(학번=[k // 2 for k in range(30)]),
    "날짜나 시각이어서": table(날짜=[f"2024-01-{k + 1:02}" for k in range(30)], 빈칸=[""] * 30),
    "레이블과 내용이 같아": table(사본=KINDS, 상수=[1] * 30),
    "“무게” 열의 “모름” (줄 번호 2)": table(무게=["모름", *SIZES[1:]]),
    'missing={"무게": []}': table(무게=[-999] * 5 + SIZES[5:]),
    "“색” (2)": table(색=["빨강", "파랑"] * 15, 값=[f"{size}kg" for size in SIZES]),
    "줄 번호 2, 3, 4, 5, 6, 7 외 2개": table(종류=[""] * 8 + KINDS[8:]),
    "match_case=True": table(종류=["Setosa", "setosa", "?", "오타", *KINDS[4:]]),
    "표 위쪽": "조사 결과\n" + table() + "합계;합계\n1;가;2;3\n",
    "헤더가 없는": table().partition("\n")[2],
    "인코딩으로 읽었습니다": table(지역=["서울특별시", "부산광역시"] * 15).encode("cp949"),
    "숨겨진 행도 읽었습니다(행 번호 3)": workbook(),
}


@pytest.mark.parametrize("expected", UNTIDY, ids=range(len(UNTIDY)))
def test_an_untidy_table_gives_the_same_data_and_a_korean_report(read, korean, expected):
    ours = read(UNTIDY[expected])
    with locale.speaking("en"):
        theirs = read(UNTIDY[expected])
    for field in vars(ours).keys() - {"notes"}:
        np.testing.assert_equal(getattr(ours, field), getattr(theirs, field))
    assert len(ours.notes) == len(theirs.notes)
    assert expected in repr(ours)
    assert_korean(repr(ours))
    assert_korean(re.sub("</?(b|ul|li)>", " ", ours._repr_html_()))


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("", {}, "비어 있거나"),
        (table(), {"label": "품종"}, "'품종' 열이 표에 없습니다.*“길이”, “종류”"),
        (table(), {"label": "길이"}, "“길이” 열의 30개 행.* 외 24개"),
        (table(), {"features": ["종류"]}, "레이블인 “종류” 열"),
        (table(), {"features": []}, "하나도 남지"),
        (table(), {"header": 0}, "True 또는 False"),
        (table(), {"skip": -1}, "0 이상의 정수"),
        (table(), {"encoding": "ascii"}, "ascii 인코딩"),
        (table(색=KINDS), {"numbers": ["색"]}, "“색” 열에 숫자가 없습니다"),
        (table(값=["1,234", "2,345"] * 15).replace(".", ""), {}, "1.234일 수도"),
        (table().replace("3.7", '"3.7'), {}, "3번 줄"),
        (table() + table().replace("종류", "품종"), {}, "줄 번호 32.*skip=31"),
        (gzip.compress(bytes(50_000_001), 1), {}, "압축을 풀면"),
        (b"PK\3\4", {}, "통합 문서"),
        (workbook(), {"sheet": "없음"}, "sheet='측정'"),
    ],
    ids=lambda _: "",
)
def test_a_table_is_refused_in_korean(read, korean, content, options, expected):
    with pytest.raises(ValueError, match=expected) as caught:
        read(content, **options)
    assert_korean(str(caught.value))


XOR = toy.xor()


@pytest.mark.parametrize(
    "call",
    [
        lambda: load_table("없는 파일.csv", label=0),
        lambda: load_images("cifar-10", folder="없는 폴더"),
        lambda: load_images("fashion-mnist", folder=course.PACKAGE / "solvers"),
        lambda: penguins().signs,
        lambda: penguins().with_rows([0, 200]).split(0.5),
        lambda: svm_loss([[1j, 0]], [0]),
        lambda: svm_loss([[1, 0]], [2]),
        lambda: fit(XOR.X, XOR.y, loss=svm_loss, lam=-1),
        lambda: fit([[0], [1]], [0, 1], loss=softmax_loss, lam=0),
        lambda: fit_svm(XOR.X, XOR.signs),
        lambda: fit_svm(XOR.X, XOR.signs, kernel=lambda X, Z: -X @ Z.T),
        lambda: check_gradient(lambda W: (np.nan, W), np.ones(2)),
        lambda: check_gradient(lambda W: (0, np.nan * W), np.ones(2)),
    ],
)
def test_bad_input_is_refused_in_korean(korean, call):
    with pytest.raises((ValueError, RuntimeError, OSError)) as caught:
        call()
    assert_korean(str(caught.value).replace(str(course.PACKAGE), ""))


def test_results_are_reported_in_korean(korean, capsys):
    assert repr(check_gradient(lambda W: (W @ W, 2 * W), np.ones(2))).startswith("통과")
    assert "2개 중 2개가 틀렸습니다" in repr(check_gradient(lambda W: (W @ W, W), np.ones(2)))
    sweep(XOR, XOR, loss=svm_loss, step_sizes=[1], lams=[0], batch_size=4, steps=2)
    installed("no_such_package")
    assert_korean(capsys.readouterr().out)


def test_our_names_are_shown_in_korean_and_kept_in_english(korean):
    birds = penguins()
    assert birds.class_names[0] == "Adelie" and birds.name == "Palmer penguins"
    assert "부리 길이(mm)" in repr(birds) and "아델리 (151)" in repr(birds)
    makers = [toy.blobs, toy.streaks, toy.rings, toy.moons, toy.spirals, toy.noisy_labels, toy.rare]
    for data in [birds, *(make() for make in makers), *load_images()]:
        title, _, classes = repr(data).replace("Fashion", "").splitlines()
        assert not re.search("[a-z]", title + classes)


@pytest.mark.parametrize("language", locale.LANGUAGES)
def test_our_names_may_be_typed_in_either_language(language):
    with locale.speaking(language):
        pair = penguins().with_classes("젠투", "Adelie").without_features("몸무게(g)")
        pair = pair.with_features("부리 두께(mm)", "bill length (mm)")
    assert pair.class_names == ["Gentoo", "Adelie"]
    assert pair.feature_names == ["bill depth (mm)", "bill length (mm)"]


def test_a_wrong_name_lists_what_can_be_typed(korean):
    with pytest.raises(ValueError, match="'황제'.*아델리, 턱끈, 젠투, Adelie, Chinstrap, Gentoo"):
        penguins().with_classes("황제")


def test_a_readers_names_are_left_alone(read, korean):
    pets = read(table(종류=["cat", "dog", "frog"] * 10))  # which CIFAR-10 has too
    assert "cat (10), dog (10), frog (10)" in repr(pets)
    with pytest.raises(ValueError, match=r": cat, dog, frog\.$"):
        pets.with_classes("고양이")


def test_the_taught_mathematics_has_no_messages():
    defined = set()
    for name in TAUGHT:
        source = (course.PACKAGE / f"{name}.py").read_text("utf-8")
        assert not re.search(r"\blocale\b|\b(say\w*|phrase|print)\(|^ *raise ", source, re.M), name
        defined |= {getattr(node, "name", "") for node in ast.parse(source).body}
    lessons = "".join(path.read_text("utf-8") for path in course.lessons())
    listed = re.findall(r"(\w+)(?:, |$)", ", ".join(re.findall(r"\blisting\((.*?)\)", lessons)))
    assert len(listed) > 20 and {*listed} - {"True"} <= defined
