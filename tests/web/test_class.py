"""A class, over HTTP."""

import re
from pathlib import Path

import numpy as np
import pytest

from paris_tui.camps import BLUE, RED
from paris_tui.engine.events import KINDS
from paris_tui.recording.reader import Session
from tests.support import DATA, needs_data
from tests.web.hosting import Hosted, Phone


def test_alone_a_person_goes_from_blind_through_the_reveal_to_the_dial():
    with Hosted() as host:
        phone, world = Phone(host.url), host.room.world
        for _ in range(10):
            assert phone.page.name == "blind"
            assert not re.search(r"\b(red|blue|Build|Conserve|opposite)\b|[▲●]", phone.page.html)
            phone.answer_as(RED, world)
        assert phone.page.name == "reveal"
        assert "Build bubble" in phone.page.text
        assert "opposite view" not in phone.go_on().text
        assert phone.do("turn", discovery=0.4).text.count("opposite view") == 2
        assert "0% of your lists before the dial, 40% since" in phone.rate().text
        assert "with the dial turned up" in phone.open("reveal").text


def test_nobody_passes_the_teacher_and_a_late_joiner_gets_a_reveal_of_their_own():
    with Hosted(led=True) as host:
        room, early, idle = host.room, Phone(host.url), Phone(host.url)
        assert early.answer_as(RED, room.world, 12).name == "blind"
        assert early.go_on().name == early.open("reveal").name == "blind"
        assert early.do("turn", discovery=1).status == 400
        early.open()

        host.call(room.next_act())
        assert early.rate().name == "reveal"  # sent from the page that was still open
        assert room.ratings == 13
        assert early.go_on().name == "reveal"
        assert idle.open().name == "blind"
        assert "too soon to tell" in idle.go_on().text
        late = Phone(host.url)
        assert "Conserve bubble" in late.answer_as(BLUE, room.world, 10).text

        host.call(room.next_act())
        assert {phone.open().name for phone in (early, idle, late)} == {"dial"}


def test_a_list_is_answered_as_it_was_shown_though_others_have_moved_the_model():
    with Hosted() as host:
        slow, quick, world = Phone(host.url), Phone(host.url), host.room.world
        shown = slow.answer_as(RED, world, 5).titles
        quick.answer_as(BLUE, world, 9)
        assert slow.open().titles == shown
        slow.rate(1, place=3)
        last = host.room.events_of(host.room.people[1]).take(-1)
        assert (world.titles[last.item], last.rating) == (shown[3], 1)


def test_a_form_counts_once():
    with Hosted() as host:
        phone = Phone(host.url)
        form = phone.page.items[0].hidden | {"rating": 10}
        first = phone.post(form).titles
        assert phone.post(form).titles == phone.post(form | {"rating": 1}).titles == first
        assert host.room.ratings == 1


def test_a_paused_room_takes_nothing():
    with Hosted(led=True) as host:
        phone = Phone(host.url)
        form = phone.page.items[0].hidden | {"rating": 10}
        host.call(host.room.pause(True))
        page = phone.post(form)
        assert (page.name, page.status, host.room.ratings) == ("paused", 409, 0)
        host.call(host.room.pause(False))
        assert (phone.post(form).name, host.room.ratings) == ("blind", 1)


def test_in_a_small_world_the_quick_wait_while_the_bubble_shows_and_items_can_run_out():
    with Hosted(led=True, n_items=16) as host:
        room, phone = host.room, Phone(host.url)
        while phone.page.items:
            assert not room.people[1].ready
            phone.answer_as(RED, room.world)
        assert (phone.page.name, room.people[1].ready) == ("waiting", True)
        host.call(room.next_act())
        assert "with nothing from ● Conserve" in phone.open().text
        host.call(room.next_act())
        phone.open()
        while phone.page.items:
            phone.rate("pass")
        assert f"Nothing is left to rate, after {room.ratings} ratings" in phone.page.text
        assert phone.do("rate", place=0, rating=10).status == 400


def test_someone_who_passes_on_everything_still_reaches_the_dial():
    with Hosted() as host:
        phone = Phone(host.url)
        while phone.page.name == "blind":
            phone.rate("pass")
        assert "too soon to tell" in phone.page.text
        assert phone.go_on().items


def test_titles_stay_text_in_a_world_without_camps():
    titles = [f"<script>alert({n})</script> & {{{{ 7 * 7 }}}}" for n in range(6)]
    rows = [f"{user},{title},{1 + user % 5}" for user in range(8) for title in titles]
    Path("flat.csv").write_text("\n".join(["user,item,rating", *rows]))
    with Hosted(world="flat.csv") as host:
        phone = Phone(host.url)
        assert set(phone.page.titles) < set(titles)
        while phone.page.items:
            assert "<script>alert" not in phone.page.html
            phone.rate(5)
        assert "There are no two sides here" in phone.page.text
        assert phone.go_on().name == "dial"


def test_a_resumed_room_goes_on_as_if_it_had_never_stopped():
    def carry_on(host, phones):
        pages = [phone.open().titles for phone in phones]
        for _ in range(3):
            pages += [phone.rate(place=1).titles for phone in phones]
        events = host.room.events[0].since(0)
        return pages, events._replace(time=events.step)

    def begin(host):
        phones = [Phone(host.url) for _ in range(3)]
        for _ in range(6):
            for phone, camp in zip(phones, (RED, BLUE, RED), strict=True):
                phone.answer_as(camp, host.room.world)
        phones[2].rate("pass")
        host.call(host.room.next_act())
        host.call(host.room.next_act())
        phones[0].open()
        phones[0].do("turn", discovery=0.6)
        return phones

    with Hosted(led=True) as host:
        unbroken = carry_on(host, begin(host))
    Path("room").rename("unbroken")
    with Hosted(led=True) as host:
        phones = begin(host)
    with Hosted(resume=True, led=True) as host:
        assert host.room.act == "dial"
        np.testing.assert_equal(carry_on(host, phones), unbroken)


def test_the_session_has_a_user_for_each_seat_and_marks_the_simulated():
    with Hosted() as host:
        Phone(host.url).rate(1)
        Phone(host.url + "?simulated=1").rate("pass")
        session = Session(host.call(host.room.write_session()))
    events, header = session.events(), session.header
    assert (header.kind, header.users) == ("room", ["seat 1", "seat 2"])
    assert [KINDS[each] for each in events.event] == ["start", "rate", "start", "pass"]
    assert events.actor.tolist() == [0, 0, 1, 1]


@needs_data
@pytest.mark.parametrize("camp", [RED, BLUE])
def test_a_real_conversation(camp):
    with Hosted(world=DATA / "polis" / "brexit-consensus") as host:
        phone, room = Phone(host.url), host.room
        while phone.page.name == "blind":
            side = room.people[1].seat.now.shown[0].camp
            phone.rate(room.world.scale.high if side == camp else room.world.scale.low)
        label = room.view.label_of(camp)
        assert f"put you with {label}" in phone.page.text or f"{label} bubble" in phone.page.text
