"""An editor's work, in real Chromium."""

import csv
import re

from playwright.sync_api import expect

from classifier.page import PageText
from researcher_crawler.people.facts import Facts
from researcher_crawler.people.records import Person
from researcher_crawler.store.base import timestamp
from researcher_crawler.store.conclusions import conclude
from researcher_crawler.store.listings import Listing, Place, save_listing
from researcher_crawler.store.pages import StoredPage, text_fields
from researcher_crawler.store.researchers import KeptPaper, Search, enrol, researchers_named
from researcher_crawler.store.runs import Run, save_run
from tests.web.client import MANUSCRIPT, ROSTER, SECRET, SUBMISSIONS, Client


def press(page, name):
    page.wait_for_load_state()
    page.get_by_role("button", name=name).first.click()


def row_of(page, name):
    return page.get_by_role("row").filter(has=page.get_by_role("link", name=name, exact=True))


def exported(page):
    with page.expect_download() as download:
        press(page, "CSV")
    return list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))


def text_file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def test_keyword_to_export(visit, empty):
    page = visit(empty)
    page.get_by_label("Keywords").fill("画像認識")
    press(page, "Find researchers")
    expect(page.get_by_role("button", name="Stop")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Finished")).to_be_visible()
    names = page.locator("tbody tr:visible .name")
    expect(names).to_have_text(["青葉 千尋", "髙嶺 宗介", "白峰 理沙", "黒羽 一馬", "若松 蓮"])
    expect(page.get_by_role("link", name="Powered by J-STAGE")).to_be_visible()
    assert len(exported(page)) == 5

    press(page, "Papers")
    press(page, "Papers")
    expect(names.first).to_have_text("若松 蓮")
    page.get_by_role("checkbox", name="髙嶺 宗介").check()
    page.get_by_role("searchbox").fill("虹ヶ丘")
    expect(names).to_have_text(["白峰 理沙"])
    page.get_by_label("Tick all").check()
    names.click()
    page.get_by_role("link", name="The list").click()
    expect(page.get_by_text("Export the 2 ticked")).to_be_visible()
    assert [(row["name"], row["position"], row["profile_url"].split("/")[3]) for row in exported(page)] == [
        ("髙嶺 宗介", "准教授", "~takamine"),
        ("白峰 理沙", "教授", "~shiramine"),
    ]


def test_manuscript_to_shortlist(visit, empty, demo):
    page = visit(empty)
    demo.requests.clear()
    dropped = page.evaluate_handle(
        "text => { const all = new DataTransfer(); all.items.add(new File([text], 'a.txt')); return all }",
        MANUSCRIPT,
    )
    page.dispatch_event(".upload", "drop", {"dataTransfer": dropped})
    press(page, "Read the manuscript")
    expect(page.locator("[name=authors]")).to_have_value("若松 蓮 (北架空大学)\n")
    page.locator("[name=number]").fill("2027-014")
    for box in page.locator(".choices input:not([value=画像認識])").all():
        box.uncheck()
    page.get_by_label("Send the authors’ names too").check()
    assert demo.requests == []
    press(page, "Send and search")

    expect(page.locator(".next strong")).to_be_visible()
    assert {term for line in demo.requests for term in re.findall("[?&]article=([^&]*)", line)} == {
        "画像認識"
    }
    assert not any(SECRET in line for line in demo.requests)
    expect(row_of(page, "若松 蓮")).to_have_count(0)
    expect(row_of(page, "青葉 千尋")).to_contain_text("Joint papers: conflict")

    first = page.locator(".next strong").inner_text()
    page.get_by_role("checkbox", name=first).check()
    page.locator(".next button").dblclick()
    expect(page.locator(".next")).to_contain_text("Asked so far: 1 of 3")
    row_of(page, first).get_by_role("button", name="Declined").click()
    expect(page.locator(".next")).to_contain_text("Asked so far: 0 of 3")
    assert page.locator(".next strong").inner_text() not in (first, "青葉 千尋")
    assert [(row["number"], row["name"], row["status"]) for row in exported(page)] == [
        ("2027-014", first, "declined")
    ]


def test_enter_approves_nothing_even_before_the_script_has_loaded(visit, empty):
    page = visit(empty, java_script_enabled=False)
    page.goto(Client(empty.url).upload("/manuscripts", file=("原稿.txt", MANUSCRIPT)).location)
    page.locator("[name=number]").fill("2027-014")
    page.keyboard.press("Enter")
    press(page, "Use stored researchers only")
    expect(page.get_by_role("link", name="Authors and keywords")).to_be_visible()
    assert empty.desk.crawls.recent(1) == []


def test_a_verdict_changes_the_ranking_and_is_undone(visit, filled):
    page = visit(filled)
    page.get_by_role("link", name="画像認識").click()
    page.get_by_role("link", name="黒羽 一馬").click()
    ranked, status = page.locator(".pages .address"), page.locator(".heading .badge")
    expect(ranked.first).to_contain_text("/medicine/")
    expect(page.locator(".text mark.for", has_text="教授").first).to_be_visible()

    page.wait_for_load_state()
    page.keyboard.press("3")
    expect(ranked.last).to_contain_text("/medicine/")
    expect(status).to_have_text("Not found")
    page.wait_for_load_state()
    page.keyboard.press("z")
    expect(ranked.first).to_contain_text("/medicine/")
    expect(status).to_have_text("Needs a look")

    page.get_by_label("Paste its address").fill("http://127.0.0.1/kurobane/1")
    press(page, "Use as the profile")
    expect(ranked.first).to_have_text("127.0.0.1/kurobane/1")
    expect(status).to_have_text("Found")


def test_the_keyboard_alone_reaches_a_verdict(visit, filled):
    page = visit(filled)

    def enter(name):
        for _ in range(40):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.textContent") == name:
                with page.expect_navigation():
                    return page.keyboard.press("Enter")
        raise AssertionError(f"Tab does not reach {name}")

    enter("Skip to the content")
    enter("画像認識、自然言語処理、音声認識")
    enter("Skip to the content")
    enter("青葉 千尋")
    enter("黒羽 一馬")
    for key in "jjk2":
        with page.expect_navigation():
            page.keyboard.press(key)
    expect(page.locator(".pages [aria-current]")).to_contain_text("Judged not a profile")
    expect(page.locator(".pages [aria-current]")).to_contain_text("members.html")


def test_a_hostile_page_and_name_stay_text(visit, empty, demo):
    bait = (
        f"\"'></title></textarea><img src={demo.url}/bait onerror=document.title=1><script>alert(1)</script>"
    )
    store, script = empty.desk.store, "javascript:alert(1)"
    paper = KeptPaper("1", script, 2026, title=f"画像認識 {bait}", affiliation=bait)
    person = enrol(store, Person(f"山田 {bait}"), [paper])
    facts = Facts(bait, affiliation=bait, position=bait, interests=[bait])
    stored = StoredPage(person.id, script, bait, 0.9, 3, 0.9, [bait], facts, timestamp())
    text = text_fields(PageText(bait, [bait], f"教授 略歴\n{bait}", f"教授 略歴\n{bait}"))
    conclude(store, person, [stored], Search(True, note=bait), [text | {"_id": stored.id}])
    place = Place(person.id, person.name, 1, 2026, [script])
    save_listing(store, Listing(bait, bait, [place], timestamp(), note=bait))
    run = Run("1", "researchers", [bait], state="failed", failures=[bait], notes=[bait], skipped={bait: 1})
    save_run(store, run)
    case = Client(empty.url).open_manuscript(title=f"画像認識 {bait}", number=bait, terms="<b>")

    page = visit(empty)
    demo.requests.clear()
    views = ["/", "/runs", "/runs/1", "/runs/1/log", "/runs/1/changes", "/researchers", "/verdicts", case]
    for path in [*views, f"/researchers/{person.id}?back={script}"]:
        page.goto(path)
        expect(page.locator("main")).to_contain_text(bait)
        assert page.locator("main img, main script, [onerror], [href^=javascript]").count() == 0, path
    expect(page.locator(".text")).to_contain_text(bait)
    assert demo.requests == []


def test_a_refused_form_says_why_and_keeps_what_was_typed(visit, empty):
    page = visit(empty, locale="ja")
    page.locator("[name=file]").set_input_files(text_file("原稿.pdf", "not a PDF"))
    press(page, "原稿を読み込む")
    expect(page.get_by_role("alert")).to_contain_text("原稿.pdf: PDF が壊れている")

    page.get_by_role("link", name="設定").click()
    page.get_by_role("link", name="English").click()
    page.get_by_label("Threshold").fill("90")
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("“Threshold” must be a number from 0 to 1")
    expect(page.get_by_label("Threshold")).to_have_value("90")


def test_every_view_fits_a_phone_and_labels_its_fields(visit, filled):
    client, store = Client(filled.url), filled.desk.store
    client.upload("/roster", file=("名簿.csv", ROSTER))
    case, run = client.open_manuscript(), f"/runs/{filled.desk.crawls.recent(1)[0].id}"
    client.wait_for(case)
    views = [
        *("/", "/runs", "/researchers", "/verdicts", "/roster", "/assignments", "/group", "/settings"),
        *(run, f"{run}/log", f"{run}/changes", case, f"{case}/confirm"),
        f"/researchers/{researchers_named(store, '黒羽 一馬')[0].id}?among=画像認識",
        client.upload("/assignments", submissions=("投稿.csv", SUBMISSIONS)).location,
        client.upload("/group/papers", name="青葉", files=("論文.txt", MANUSCRIPT)).location,
    ]
    unlabelled = """[...document.querySelectorAll("input:not([type=hidden]), textarea, select")]
        .filter(field => !field.labels.length && !field.ariaLabel).length"""
    for locale in ("ja", "en"):
        page = visit(filled, locale=locale, viewport={"width": 360, "height": 700})
        for path in views:
            assert page.goto(path).status == 200, path
            assert page.evaluate(f"[document.documentElement.scrollWidth, {unlabelled}]") == [360, 0], path
