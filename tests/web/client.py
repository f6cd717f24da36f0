"""A plain HTTP client for a desk on loopback, and the fictional files that the tests upload."""

import http.client
import time
from contextlib import closing
from typing import NamedTuple
from urllib.parse import quote, urlencode

SECRET = "極秘の蒼穹変換"
MANUSCRIPT = f"""少数データ学習による医用画像の領域分割と物体検出

若松 蓮
北架空大学

概要
画像認識では大量の教師データが必要である。本研究では少数データ学習により医用画像の領域分割と物体検出を行う。

キーワード：画像認識、物体検出

1. はじめに
画像認識は広く用いられている。我々は{SECRET}を用いる。連絡先は wakamatsu@example.org である。
"""
ROSTER = """氏名,所属,メール,専門分野
青葉 千尋,北架空大学,aoba@example.org,物体検出
髙嶺 宗介,夢見工科大学,takamine@example.org,物体検出
風間 律子,西架空大学,kazama@example.org,話者適応
"""
SUBMISSIONS = """論文番号,題目,著者
1,画像認識における物体検出の高速化,若松 蓮（北架空大学）
2,音声認識の話者適応,架空 一郎（星見台大学）
"""


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode("utf-8-sig")

    @property
    def location(self):
        assert self.status == 303, self.text
        return self.headers["Location"]


class Client:
    def __init__(self, url):
        self.url = url

    def send(self, method, path, body=None, headers=()):
        with closing(http.client.HTTPConnection(self.url.removeprefix("http://"), timeout=60)) as connection:
            connection.request(method, quote(path, "/?=&%+"), body, dict(headers))
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())

    def get(self, path, language="en"):
        return self.send("GET", path, headers={"Accept-Language": language})

    def post(self, path, **fields):
        headers = {"Origin": self.url, "Content-Type": "application/x-www-form-urlencoded"}
        return self.send("POST", path, urlencode(fields, doseq=True), headers)

    def upload(self, path, **fields):
        """Post a form in which a (name, text) pair is a file."""
        body = ""
        for field, value in fields.items():
            name, content = (
                (f'; filename="{value[0]}"', value[1]) if isinstance(value, tuple) else ("", value)
            )
            body += f'--cut\r\nContent-Disposition: form-data; name="{field}"{name}\r\n\r\n{content}\r\n'
        headers = {"Origin": self.url, "Content-Type": "multipart/form-data; boundary=cut"}
        return self.send("POST", path, f"{body}--cut--\r\n".encode(), headers)

    def wait_for(self, path):
        """Return a page once it no longer says that work is going on."""
        for _ in range(1200):
            if "data-poll" not in (answer := self.get(path)).text:
                return answer
            time.sleep(0.1)
        raise TimeoutError(path)

    def open_manuscript(self, **choices):
        """Upload and confirm the manuscript, sending nothing, and return the path of its shortlist."""
        confirmation = self.upload("/manuscripts", file=("原稿.txt", MANUSCRIPT)).location
        fields = {
            "number": "2027-1",
            "title": "画像認識",
            "authors": "若松 蓮 (北架空大学)",
            "may_send": "false",
        }
        return self.post(confirmation, **fields | choices).location
