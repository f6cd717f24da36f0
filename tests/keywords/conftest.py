"""Small PDF and Word files, built from fictional text."""

import zipfile
from xml.sax.saxutils import escape

import pytest
from click.testing import CliRunner

from researcher_crawler.cli.main import main
from tests.papers import pdf_bytes


@pytest.fixture
def make_pdf(tmp_path):
    def make(name, pages, scanned=False, locked=False):
        (tmp_path / name).write_bytes(pdf_bytes(pages, scanned, locked))
        return tmp_path / name

    return make


@pytest.fixture
def make_docx(tmp_path):
    """Write a Word file from paragraphs: text, or the XML inside one. The style "a3" is Word's Title."""

    def make(name, paragraphs):
        namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
        runs = (p if p.startswith("<") else f"<w:r><w:t>{escape(p)}</w:t></w:r>" for p in paragraphs)
        body = "".join(f"<w:p>{run}</w:p>" for run in runs)
        style = '<w:style w:styleId="a3"><w:name w:val="Title"/></w:style>'
        with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(
                "word/document.xml", f"<w:document {namespace}><w:body>{body}</w:body></w:document>"
            )
            archive.writestr("word/styles.xml", f"<w:styles {namespace}>{style}</w:styles>")
        return tmp_path / name

    return make


@pytest.fixture
def write(tmp_path):
    def make(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode("utf-8") if isinstance(content, str) else content)
        return path

    return make


@pytest.fixture
def run():
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
