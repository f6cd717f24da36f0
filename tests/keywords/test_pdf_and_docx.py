"""All people and papers here are fictional."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from classifier.errors import InputError
from researcher_crawler.library import docx, pdf
from researcher_crawler.library.manuscripts import read_all, read_manuscripts
from researcher_crawler.people.records import Author

LEFT = [
    "Coral reef monitoring relies on the underwater acoustic",
    "sensors, whose long and rather noisy nightly measure-",
    "ments are corrupted by the snapping shrimp in the low-",
    "frequency band, and so we describe a rather good wavelet",
]
RIGHT = [
    "denoising filter for the hydrophone arrays of a lagoon, and",
    "show that unsupervised source separation recovers a fish",
    "chorus from long recordings that were made over a whole",
    "year.",
]
PROSE = (
    "Coral reef monitoring relies on the underwater acoustic sensors, whose long and rather noisy nightly "
    "measurements are corrupted by the snapping shrimp in the low-frequency band, and so we describe a "
    "rather good wavelet denoising filter for the hydrophone arrays of a lagoon, and show that "
    "unsupervised source separation recovers a fish chorus from long recordings that were made over a "
    "whole year."
)
TITLE = [(100, 730, 18, "Wavelet Denoising for Coral"), (200, 708, 18, "Reef Monitoring")]


def column(x, lines, top=600, size=9):
    return [(x, top - 12 * number, size, line) for number, line in enumerate(lines)]


def read(path):
    [manuscript] = read_manuscripts(path)
    return manuscript


@pytest.mark.parametrize("order", ["column by column", "line by line", "lines not level"])
def test_two_columns_are_read_one_after_the_other(make_pdf, order):
    lines = column(50, LEFT) + column(310, RIGHT, top=594 if order == "lines not level" else 600)
    if order != "column by column":
        lines.sort(key=lambda line: -line[1])
    paper = read(make_pdf("reef.pdf", [TITLE + lines]))
    assert (paper.id, paper.title) == ("reef", "Wavelet Denoising for Coral Reef Monitoring")
    assert paper.text == PROSE


def test_running_heads_and_references_are_left_out(make_pdf):
    def page(number, lines):
        return [(50, 810, 8, "Fictional Letters Vol. 3 (2024)"), *lines, (290, 30, 8, str(number))]

    ending = ["References", "[1] A. Nobody. Quantum gravity. 2001.", "Appendix A", "Tidal tables."]
    pages = [page(1, TITLE + column(50, LEFT)), page(2, column(50, RIGHT + ending))]
    paper = read(make_pdf("reef.pdf", pages))
    assert paper.text == f"{PROSE}\nAppendix A\nTidal tables."
    assert paper.year == 2024


def test_japanese_front_matter(make_pdf):
    abstract = [
        "概要：本研究では，方言音声の書き起こしを対象として，自然言",
        "語処理の手法で誤り訂正を行う．",
    ]
    page = [
        (50, 780, 9, "研究論文"),
        (100, 740, 16, "方言音声の機械翻訳"),
        *[
            (100, 700, 11, "山田 太郎"),
            (150, 705, 6, "1,a)"),
            (200, 700, 11, "𠮷田 花子"),
            (250, 705, 6, "2"),
        ],
        *column(50, [*abstract, "キーワード：機械翻訳，方言"], top=670),
        (100, 610, 14, "Machine Translation of Dialect Speech"),
        (100, 590, 11, "Taro Yamada, Hanako Yoshida"),
        *column(50, ["1. はじめに", "方言は多い．", "1 架空大学", "2 株式会社見本"], top=560),
        *column(50, ["参 考 文 献", "[1] 量子重力, 2001."], top=400),
    ]
    paper = read(make_pdf("hogen.pdf", [page]))
    assert paper.title == "方言音声の機械翻訳"
    assert paper.english_title == "Machine Translation of Dialect Speech"
    assert paper.abstract == "本研究では,方言音声の書き起こしを対象として,自然言語処理の手法で誤り訂正を行う."
    assert paper.keywords == ("機械翻訳", "方言")
    assert paper.authors == (
        Author("山田 太郎", "Taro Yamada", "架空大学"),
        Author("𠮷田 花子", "Hanako Yoshida", "株式会社見本"),
    )
    assert "量子重力" not in paper.text
    assert "Yamada" not in paper.text


def test_bad_pdfs_are_named_with_their_cause(make_pdf, write, monkeypatch):
    monkeypatch.setattr(pdf, "MAX_PAGES", 3)
    good = make_pdf("good.pdf", [TITLE + column(50, LEFT)])
    causes = {
        make_pdf("scan.pdf", [[], []], scanned=True): "scanned",
        make_pdf("stamped.pdf", [[(50, 20, 6, "Fictional Library Service")]] * 2, scanned=True): "scanned",
        make_pdf("locked.pdf", [TITLE], locked=True): "encrypted",
        make_pdf("garbled.pdf", [column(50, ["бгдж" * 9])]): "garbled",
        make_pdf("long.pdf", [TITLE] * 4): "too large",
        write("cut.pdf", good.read_bytes()[:100]): "broken",
        write("empty.pdf", b""): "broken",
        write("page.pdf", "<html>Sign in</html>"): "broken",
    }
    *bad, last = read_all([*causes, good])
    for reading in bad:
        assert reading.error.startswith(f"{reading.path}: ")
        assert causes[reading.path] in reading.error.removeprefix(str(reading.path))
    assert last.manuscripts[0].title.startswith("Wavelet")


def test_a_scan_with_a_text_layer_is_read(make_pdf):
    assert read(make_pdf("ocr.pdf", [TITLE + column(50, LEFT + RIGHT)], scanned=True)).text == PROSE


def test_threads_may_read_at_once(make_pdf):
    path = make_pdf("reef.pdf", [TITLE + column(50, LEFT + RIGHT)])
    with ThreadPoolExecutor(4) as pool:
        assert {paper.text for paper in pool.map(read, [path] * 40)} == {PROSE}


def test_docx(make_docx):
    paragraphs = [
        "投稿原稿",
        '<w:pPr><w:pStyle w:val="a3"/></w:pPr><w:r><w:t>方言音声の</w:t></w:r><w:r><w:t>機械翻訳</w:t></w:r>',
        "山田 太郎（架空大学）",
        "要旨",
        "<w:r><w:ruby><w:rt><w:r><w:t>ほうげん</w:t></w:r></w:rt><w:rubyBase><w:r><w:t>方言</w:t></w:r>"
        "</w:rubyBase></w:ruby></w:r><w:del><w:r><w:delText>消した語</w:delText></w:r></w:del>"
        "<w:ins><w:r><w:t>を訳す。</w:t></w:r></w:ins>",
        "参考文献",
        "量子重力 (2001)",
    ]
    paper = read(make_docx("a.docx", paragraphs))
    assert (paper.title, paper.abstract, paper.text) == (
        "方言音声の機械翻訳",
        "方言を訳す。",
        "要旨\n方言を訳す。",
    )
    assert paper.authors == (Author("山田 太郎", affiliation="架空大学"),)


def test_bad_word_files_are_named_with_their_cause(make_docx, write, monkeypatch):
    monkeypatch.setattr(docx, "MAX_XML_MB", 1)
    causes = {
        write("locked.docx", docx.OLD_CONTAINER + bytes(500)): "encrypted",
        write("text.docx", "plain text"): "broken",
        make_docx("tags.docx", ["<w:r>"]): "broken",
        make_docx("deep.docx", ["<w:r>" * 5000 + "</w:r>" * 5000]): "broken",
        make_docx("blank.docx", [""]): "no text",
        make_docx("swollen.docx", ["a" * 2_000_000]): "too large",
    }
    for path, cause in causes.items():
        with pytest.raises(InputError, match=f"{path.name}: .*{cause}"):
            read_manuscripts(path)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    is_pdf=st.booleans(), changes=st.lists(st.tuples(st.integers(0, 5000), st.integers(0, 255)), max_size=8)
)
def test_a_damaged_file_is_read_or_refused(make_pdf, make_docx, is_pdf, changes):
    path = make_pdf("a.pdf", [TITLE + column(50, LEFT)]) if is_pdf else make_docx("a.docx", LEFT)
    data = bytearray(path.read_bytes())
    for place, byte in changes:
        data[place % len(data)] = byte
    path.write_bytes(data)
    [reading] = read_all([path])
    assert reading.error.startswith(str(path)) or reading.manuscripts[0].title
