import base64
import tempfile

import pytest

from classifier.errors import InputError
from researcher_crawler.web import guard, memory
from researcher_crawler.web.server import serving_desk
from tests.web.client import MANUSCRIPT, SECRET, Client

PASSWORD = "合言葉は長いほどよいものです"


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:1", 200),
        ("[::1]:1", 200),
        ("127.0.0.1", 200),
        ("site.example", 403),
        ("127.0.0.1.site.example:1", 403),
    ],
)
def test_only_loopback_names_are_served(empty, host, status):
    assert Client(empty.url).send("GET", "/", headers={"Host": host}).status == status


@pytest.mark.parametrize("origin", [None, "null", "https://site.example", "http://127.0.0.1:1"])
def test_a_form_from_elsewhere_is_refused(empty, origin):
    headers = {"Content-Type": "application/x-www-form-urlencoded"} | ({"Origin": origin} if origin else {})
    assert Client(empty.url).send("POST", "/runs", "keywords=a", headers).status == 403
    assert empty.desk.crawls.recent(1) == []


@pytest.mark.parametrize(("host", "password"), [("0.0.0.0", ""), ("", ""), ("::", ""), ("0.0.0.0", "short")])
def test_another_address_needs_a_password(host, password):
    with pytest.raises(InputError, match="DESK_PASSWORD"):
        guard.check_exposure(host, password)


def test_the_password_guards_everything_and_cannot_be_guessed_quickly(demo, monkeypatch):
    def basic(password):
        return {"Authorization": "Basic " + base64.b64encode(f"editor:{password}".encode()).decode()}

    with serving_desk(None, demo.settings, port=0, password=PASSWORD) as serving:
        for path, second in (("/", 0), ("/static/desk.css", 2)):
            monkeypatch.setattr(guard, "monotonic", lambda now=second: now)
            right, wrong = basic(PASSWORD), basic(PASSWORD[:-1])
            tries = [{}, basic(""), {"Authorization": "Basic é"}, right, wrong, right]
            statuses = [Client(serving.url).send("GET", path, headers=each).status for each in tries]
            assert statuses == [401, 401, 401, 200, 401, 429]


@pytest.mark.parametrize("path", ["/", "/nowhere", "/runs?page=x"])
def test_every_answer_bars_outside_content_and_caching(empty, path):
    headers = Client(empty.url).get(path).headers
    assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
    assert headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize(
    "back", ["//site.example", "/\\site.example", "https://site.example", "/%09/site.example"]
)
def test_no_redirect_leaves_the_desk(empty, back):
    assert Client(empty.url).get(f"/language/ja?back={back}").location == "/"


def test_an_upload_over_the_limit_is_refused_though_it_states_no_length(empty, monkeypatch):
    monkeypatch.setattr(guard, "MAX_UPLOAD_MB", 0.01)
    head = b'--cut\r\nContent-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\n'
    headers = {"Origin": empty.url, "Content-Type": "multipart/form-data; boundary=cut"}
    chunks = iter([head, b"a" * 20_000, b"\r\n--cut--\r\n"])
    answer = Client(empty.url).send("POST", "/manuscripts", chunks, headers)
    assert answer.status == 413
    assert "over the limit" in answer.text


def test_an_upload_that_states_too_great_a_length_is_refused_before_it_has_arrived(empty):
    headers = {
        "Origin": empty.url,
        "Content-Type": "multipart/form-data; boundary=cut",
        "Content-Length": str(guard.MAX_UPLOAD_MB * 1_000_000 + 1),
    }
    assert Client(empty.url).send("POST", "/manuscripts", b"--cut\r\n", headers).status == 413


def _on_disk(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


def test_a_manuscript_leaves_no_trace_unless_kept(demo, filled_uri, tmp_path, monkeypatch, capfd):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with serving_desk(filled_uri, demo.settings, port=0) as serving:
        client = Client(serving.url)
        passing = client.open_manuscript()
        assert "髙嶺 宗介" in client.wait_for(passing).text
        assert client.upload("/manuscripts", file=("../原稿.pdf", MANUSCRIPT)).status == 400
        assert SECRET.encode() not in _on_disk(tmp_path)
        kept = client.open_manuscript(keep="true")
    assert SECRET.encode() in _on_disk(tmp_path)
    assert b"wakamatsu@" not in _on_disk(tmp_path)

    with serving_desk(filled_uri, demo.settings, port=0) as serving:
        client = Client(serving.url)
        assert client.get(passing).status == 404
        assert kept in client.get("/").text
        assert "髙嶺 宗介" in client.wait_for(kept).text
        client.post(f"{kept}/discard")
        assert client.get(kept).status == 404
    assert SECRET.encode() not in _on_disk(tmp_path)
    assert capfd.readouterr() == ("", "")


def test_an_unused_manuscript_is_let_go(empty, monkeypatch):
    client = Client(empty.url)
    case = client.open_manuscript()
    monkeypatch.setattr(memory, "HOURS_HELD", 0)
    assert client.get(case).status == 404
