"""A room with statements alone, whose camps come from its own votes."""

import random
from pathlib import Path

import pytest

from paris_tui.camps import BLUE, RED
from paris_tui.errors import ParisError
from paris_tui.recording.reader import Session
from paris_tui.views.playback import Playback
from tests.web.hosting import Hosted, Phone, study_file

TOPICS = ("exams", "essays", "phones", "lateness")
STATEMENTS = [
    f"{kind} rules for {each} are best" for kind in ("Strict", "Loose") for each in TOPICS
]
STATEMENTS += ["Coffee costs too much"]


@pytest.fixture(autouse=True)
def _statements(monkeypatch):
    Path("statements.txt").write_text("\n".join(STATEMENTS))
    monkeypatch.setattr("paris_tui.web.vote.COUNTING_SHARE", 1)


def vote(host, agrees):
    phone, scale = Phone(host.url), host.room.world.scale
    while phone.page.items:
        phone.rate(scale.high if agrees(phone.page.titles[0]) else scale.low)
    return phone


def strict(title):
    return not title.startswith("Loose")


def loose(title):
    return not title.startswith("Strict")


def test_the_camps_are_found_at_the_reveal_and_keep_their_colours():
    with Hosted(world="statements.txt", led=True) as host:
        phones = [vote(host, side) for side in [strict] * 5 + [loose] * 4]
        assert {phone.page.name for phone in phones} == {"waiting"}
        host.call(host.room.write_session())
        assert host.room.world.camps is None

        host.call(host.room.next_act())
        text = phones[0].open().text
        assert "5 with ▲ red and 4 with ● blue. Your votes put you with ▲" in text
        assert text.index("Strict") < text.index("Loose") < text.index("Coffee")
        late = [vote(host, loose) for _ in range(2)]
        assert "6 with ● blue and 5 with ▲ red. Your votes put you with ●" in late[1].page.text
        assert "You cast no vote" in Phone(host.url).go_on().text
        phones[-1].do("withdraw")
        assert "5 with ●" in late[0].open().text
        playback = Playback(Session(host.call(host.room.write_session())))
        events, reveal = playback.events, playback.scene(revealing=True).reveal
        assert "votes put it with ▲" in reveal.story and not reveal.lists
        assert set(zip(events.camp, events.opinion, strict=True)) == {(RED, 1), (BLUE, -1), (0, 0)}
    with Hosted(resume=True, led=True):
        assert "The room divides in two" in phones[0].open().text


def test_the_session_of_a_vote_has_the_figures_of_the_camps_that_it_found():
    with Hosted(world="statements.txt") as host:
        for side in [strict, loose] * 4:
            vote(host, side)
        session = Session(host.call(host.room.write_session()))
    events, summary = session.events(), session.summary()
    assert session.header.voting and summary["by_camp"]["red"]["users"] == 4
    assert summary["ovhr_u"] == summary["opposite_share"] == pytest.approx(4 / 9)
    lists = events.take(events.answered())
    assert summary["ovhr_tk"] == pytest.approx(lists.opposite().sum() / (lists.shown >= 0).sum())
    first = lists.take(lists.user == 0)
    assert first.opposite_left[[0, -1]].tolist() == [4, first.opposite()[-1].sum()]


def test_a_room_that_votes_at_random_does_not_divide():
    coin = random.Random(0)
    with Hosted(world="statements.txt") as host:
        first = vote(host, strict)
        assert "too soon to tell" in first.page.text
        for _ in range(9):
            vote(host, lambda _: coin.random() < 0.5)
        assert "The room does not divide" in first.open().text


def test_a_reveal_before_any_vote_and_what_statements_alone_cannot_do():
    with pytest.raises(ParisError, match="no --recommender"):
        Hosted(world="statements.txt", recommender="nmf")
    with pytest.raises(ParisError, match="needs a crowd"):
        Hosted(world="statements.txt", study=study_file())
    with Hosted(world="statements.txt", led=True) as host:
        phone = Phone(host.url)
        host.call(host.room.next_act())
        assert phone.go_on().name == "result"
        assert phone.do("withdraw").name == "left"
        assert Phone(host.url).rate("pass").name == "blind"
