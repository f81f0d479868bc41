"""Two phones in a real browser: one with JavaScript, and one without."""

import csv
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from paris_tui.camps import BLUE, RED
from paris_tui.engine.events import RATE
from paris_tui.recording.reader import Session
from tests.report.handins import hand_in
from tests.report.reading import report
from tests.web.hosting import Hosted, close, command, study_file

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PROXY = "http://127.0.0.1/pol101/"  # one phone comes by this path
ONLY_LOOPBACK = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no Chromium here")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=ONLY_LOOPBACK)
        yield browser
        browser.close()


@pytest.fixture
def phones(browser):
    """No page may break its content policy, raise an error, or ask another host for anything."""
    faults, size = [], {"width": 390, "height": 844}
    with ExitStack() as stack:
        pages = []
        for scripted in (True, False):
            context = browser.new_context(viewport=size, java_script_enabled=scripted)
            page = stack.enter_context(context).new_page()
            page.on("pageerror", lambda error: faults.append(error))
            page.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
            page.on("request", lambda r: r.url.startswith("http://127.0.0.1:") or faults.append(r))
            pages.append(page)
        yield pages
    assert faults == []


def be_on(page, name, sequence=None):
    numbered = "" if sequence is None else f'[data-seq="{sequence}"]'
    page.wait_for_selector(f'main[data-page="{name}"]{numbered}', timeout=15_000)


def press(page, button):
    """By keyboard, and wait for the next page."""
    sequence = page.get_attribute("main", "data-seq")
    page.locator(f"button:text-is('{button}')").first.press("Enter")
    page.wait_for_selector(f'main[data-seq]:not([data-seq="{sequence}"])')


def titles(page):
    return page.locator(".title").all_inner_texts()


def answer_as(page, camp, world, times):
    for _ in range(times):
        own = world.camps.items[world.titles.index(titles(page)[0])] == camp
        press(page, "Like" if own else "Dislike")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_class(phones):
    scripted, plain = phones
    with Hosted(led=True, public_url=PROXY) as host:
        room, world = host.room, host.room.world
        scripted.goto(f"{host.root}pol101/{room.admission.link}")
        plain.goto(host.root)
        plain.get_by_label("The room's code").fill(room.code.lower())
        plain.keyboard.press("Enter")
        for page, camp in zip(phones, (RED, BLUE), strict=True):
            be_on(page, "blind", 0)
            page.get_by_role("button", name="Pass").first.dblclick(delay=20)
            be_on(page, "blind", 1)
            answer_as(page, camp, world, 6)
            shown = titles(page)
            page.reload()
            assert titles(page) == shown
            page.get_by_role("link", name="Leave").click()
            be_on(page, "leave")
            page.go_back()
            be_on(page, "blind", 7)
        assert [person.lists for person in room.people.values()] == [7, 7]
        assert fits(scripted)

    scripted.get_by_role("button", name="Pass").first.click()
    expect(scripted.get_by_role("alert")).to_contain_text("did not reply")
    with Hosted(resume=True, led=True, public_url=PROXY) as host:
        press(scripted, "Pass")
        expect(scripted.locator("#warning")).to_be_empty()

        host.call(host.room.next_act())
        be_on(scripted, "reveal")  # by itself
        press(plain, "Pass")  # with its next tap
        for page, side in zip(phones, ("Build", "Conserve"), strict=True):
            expect(page.get_by_role("heading", level=1)).to_contain_text(side)
            expect(page.get_by_role("img", name="A list")).to_have_count(8)
        assert fits(scripted)

        host.call(host.room.next_act())
        plain.get_by_role("link", name="Check again").click()
        plain.get_by_label("Your dial").fill("0.4")
        press(plain, "Set the dial")
        be_on(scripted, "dial")
        scripted.get_by_label("Your dial").focus()
        for _ in range(8):
            scripted.keyboard.press("ArrowRight")
        expect(scripted.locator(".dial label")).to_contain_text("40%")
        for page in phones:
            expect(page.get_by_text("opposite view")).to_have_count(2)
        assert host.room.ratings == 12


def test_a_study(phones):
    with command("--study", study_file(), "--out", "room", "--port", 0) as host:
        for n, page in enumerate(phones):
            page.goto(f"{host.url}?PROLIFIC_PID=person{n}")
            press(page, "I agree to take part")
            page.get_by_label("7", exact=True).check()
            press(page, "Continue")
            page.get_by_role("button", name="Like", exact=True).first.dblclick(delay=20)
            be_on(page, "feed", 2)
        assert sorted(page.get_by_label("Your dial").count() for page in phones) == [0, 1]

    with command("--resume", "room") as host:
        for page in phones:
            page.reload()
            press(page, "Dislike")
            press(page, "Pass")
            page.get_by_label("2", exact=True).check()
            page.get_by_label("<i>Friends</i>").check()
            press(page, "Continue")
            link = page.get_by_role("link", name="Complete the study")
            expect(link).to_have_attribute("href", "https://example.org/done?cc=ABC123")
        scripted, plain = phones
        plain.go_back()
        be_on(plain, "finished")
        scripted.get_by_role("link", name="Withdraw").click()
        scripted.get_by_role("button", name="Delete my data").click()
        be_on(scripted, "left")
        close(host)

    session = Session(Path("room/session.parquet"))
    assert (session.header.users, (session.events().event == RATE).sum()) == (["seat 2"], 2)
    with Path("room/answers.csv").open(encoding="utf-8-sig") as file:
        assert [row["answer"] for row in csv.DictReader(file)] == ["7", "2", "<i>Friends</i>"]


def test_a_report_fits_a_phone_with_no_script_and_asks_for_nothing(phones):
    files = [hand_in(Path(f"{'long' * 20} {n}.parquet"), like=n, lists=5) for n in range(4)]
    page, asked = phones[1], []
    page.on("request", lambda request: asked.append(request.url))
    page.set_content(report(*files).source)
    expect(page.get_by_role("img", name="A map of 4 people")).to_be_visible()
    assert all(mark.bounding_box()["width"] > 8 for mark in page.locator(".map use").all())
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert asked == []
