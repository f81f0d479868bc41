"""Who gets in, what is refused, and what happens when the disk does."""

import socket
import sqlite3
import time
from collections import namedtuple
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest
import requests

from paris_tui.web import address, admission, room
from paris_tui.web.limits import MOST_BYTES, SEAT_BURST
from tests.web.hosting import Hosted, Phone


@pytest.fixture
def host():
    with Hosted() as host:
        yield host


def test_the_code_is_needed_and_can_be_typed_loosely(host):
    code = host.room.code
    for wrong in ("", "?code=", "?code=é", "PLUM-TREE-1", host.room.admission.link[:-1]):
        assert Phone(host.root).open(wrong).name == "code"
    assert Phone(host.root).post({"seq": 0, "do": "rate", "place": 0, "rating": 1}).status == 403
    assert not host.room.people
    assert Phone(f"{host.root}?code= {code.lower().replace('-', ' ')}").page.name == "blind"


def test_a_links_preview_takes_no_seat_and_scanning_twice_takes_one(host):
    assert requests.get(host.url, allow_redirects=False, timeout=9).status_code == 303
    assert not host.room.people
    phone = Phone(host.url)
    phone.rate()
    assert (phone.open(host.url).sequence, len(host.room.people)) == (1, 1)


def test_guessing_is_slowed_and_then_refused_but_the_link_still_works(monkeypatch):
    monkeypatch.setattr(admission, "GUESS_BURST", 2)
    monkeypatch.setattr(admission, "GUESS_WAIT", 1.2)
    with Hosted() as host, ThreadPoolExecutor(8) as threads:
        began = time.monotonic()
        guesses = threads.map(lambda n: Phone(f"{host.root}WRONG-{n}").page.status, range(8))
        assert Phone(host.url).page.name == "blind"
        statuses = list(guesses)
        assert set(statuses) == {403, 429}
        assert time.monotonic() - began >= (statuses.count(403) - 2) / admission.GUESS_RATE
        assert Phone(host.root + host.room.code).page.name == "blind"


def test_a_cookie_is_guarded_and_names_only_its_own_seat(host):
    headers = requests.get(host.url, allow_redirects=False, timeout=9).headers
    assert "HttpOnly" in headers["Set-Cookie"]
    assert "SameSite=Lax" in headers["Set-Cookie"]
    assert headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert headers["Cache-Control"] == "no-store"
    first, second = Phone(host.url), Phone(host.url)
    (mine,), (theirs,) = first.http.cookies, second.http.cookies
    mine.value = f"{theirs.value.partition('.')[0]}.{mine.value.partition('.')[2]}"
    assert first.open().name == "code"


@pytest.mark.parametrize(
    "wrong",
    [
        [{"rating": each} for each in ("", "nan", "11", "5.5", "yes")],
        [{"place": each} for each in ("-1", "5", "0.5", "inf")],
        [{"do": "answer"}, {"do": "turn", "discovery": 1}, {"do": ""}, {"seq": "x"}],
    ],
)
def test_a_form_that_no_page_offers_is_refused(host, wrong):
    phone = Phone(host.url)
    form = phone.page.items[0].hidden | {"rating": 10}
    assert {phone.post(form | each).status for each in wrong} == {400}
    assert phone.post(form, headers={"Sec-Fetch-Site": "same-site"}).status == 403
    assert phone.open().sequence == 0


def test_a_page_from_another_seat_changes_neither(host):
    """As when a tab is left open on a shared computer."""
    first, second = Phone(host.url), Phone(host.url)
    (leave,) = first.open("leave").forms("withdraw")
    for form in (first.open().items[0].hidden | {"rating": 10}, leave.hidden):
        assert second.post(form).status == 403
    assert (host.room.ratings, len(host.room.people)) == (0, 2)


def test_each_limit_is_refused_in_words(host, monkeypatch):
    phone = Phone(host.url)
    page = phone.post({"rating": "1" * MOST_BYTES})
    assert (page.status, "limit of 64 kB" in page.text) == (413, True)
    with socket.create_connection(("127.0.0.1", urlsplit(host.url).port), timeout=9) as unsent:
        unsent.sendall(b"POST / HTTP/1.1\r\nHost: room\r\nContent-Length: 9999999\r\n\r\n")
        assert b" 413 " in unsent.recv(100)

    monkeypatch.setattr(room, "MOST_SEATS", 2)
    other, page = Phone(host.url), Phone(host.url).page
    assert (page.status, "This room is full" in page.text) == (403, True)

    for _ in range(2 * SEAT_BURST):
        host.room.people[1].allowance.spend()
    assert (phone.open().status, "faster than" in phone.page.text) == (429, True)
    assert other.rate().status == 200


def test_with_a_full_disk_nothing_is_called_saved_and_nothing_counts_twice(host):
    def allow_pages(count):  # SQLite then fails as it does on a full disk
        host.room.store.database._sql.execute(f"PRAGMA max_page_count = {count}")

    phone, other = Phone(host.url), Phone(host.url)
    allow_pages(1)
    while phone.page.status == 200:
        accepted = phone.page.sequence
        phone.rate()
    assert (phone.page.status, "not saved" in phone.page.text) == (503, True)
    assert "full" in host.room.unsaved
    (again,) = phone.page.forms("rate")
    assert phone.post(again.hidden).status == phone.open().status == other.rate().status == 503

    allow_pages(10_000)
    assert phone.post(again.hidden).sequence == accepted + 1
    assert (other.open().sequence, host.room.unsaved) == (0, None)
    with sqlite3.connect("room/room.sqlite") as stored:
        assert stored.execute("SELECT count(*) FROM events").fetchone() == (2 + accepted + 1,)
    stored.close()


@pytest.mark.parametrize("prefix", ["", "pol101/room/"], ids=["stripped", "passed on"])
def test_behind_a_proxy_with_a_path(prefix):
    with Hosted(public_url="https://example.org/pol101/room/") as host:
        link = host.room.admission.link
        assert host.address.url == f"https://example.org/pol101/room/{link}"
        phone = Phone(host.root + prefix + link)
        assert phone.rate().sequence == 1
        assert '="/' not in phone.page.html
        assert phone.http.get(phone.root + "room.css").ok
        proxied = {"headers": {"X-Forwarded-Proto": "https"}, "allow_redirects": False}
        reply = phone.http.get(phone.root + link, **proxied)
        assert (reply.headers["Location"], "Secure" in reply.headers["Set-Cookie"]) == ("./", True)
        assert "Path" not in reply.headers["Set-Cookie"]


def test_it_listens_on_loopback_and_with_lan_names_the_wifi(host, monkeypatch):
    assert urlsplit(host.address.url).hostname == "127.0.0.1"
    adapters = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth1": "169.254.0.9",
        "eth0": "10.0.0.5",
        "wlan0": "192.168.1.20",
    }
    entry = namedtuple("entry", "family address")
    addresses = {name: [entry(socket.AF_INET, each)] for name, each in adapters.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    states = dict.fromkeys(adapters, SimpleNamespace(isup=True))
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    assert address.lan_hosts() == ["192.168.1.20", "10.0.0.5", "172.17.0.1"]

    def bound(where, **_):
        return SimpleNamespace(getsockname=lambda: (where[0] or "0.0.0.0", where[1]))

    monkeypatch.setattr(socket, "create_server", bound)
    shown = address.address_of(address.listen(None, lan=True), None, "LINK")
    assert shown[:2] == ("http://192.168.1.20:8042/LINK", "192.168.1.20:8042")
