import os
import re
import sqlite3
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import segno

from paris_tui.camps import BLUE, RED
from paris_tui.engine.events import RATE
from paris_tui.recording.reader import Session
from paris_tui.tui.board import screen
from paris_tui.tui.board.layout import layout
from paris_tui.tui.board.qr_code import qr_rows
from paris_tui.tui.lines import length
from paris_tui.views.board import Board
from tests.report.reading import Page
from tests.tui.boards import LINK, lesson, shown, text_of

SNAPSHOT = Path(__file__).with_name("snapshots") / "board.txt"
SIDES = np.repeat([RED, BLUE, 0], [20, 20, 2])
SIZES = (80, 24), (160, 45)


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(screen, "LEAST_WAIT", 0.02)
    monkeypatch.setattr(screen, "CPU_SHARE", 1)


def drawn(board, width=160, height=45):
    return "\n".join("".join(s.text for s in ln) for ln in layout(board, width, height, None, None))


def scripted(row, lists):
    """Twelve people's lists, mixed, then one colour, then mixed again. No recommender has a say.

    Items 0 to 19 are red, 20 to 39 are blue, and both camps like the rest.
    """
    turn, user = np.divmod(np.arange(12 * lists), 12)
    camp, places = np.where(user % 3, RED, BLUE), np.arange(5)
    opposite = (places + user[:, None]) % 5 < np.array([3, 2, 1, 0, 0, 0, 0, 0, 1, 2, 2])[
        turn, None
    ]
    shown = (turn[:, None] * 5 + places) % 20 + 20 * ((camp[:, None] == BLUE) ^ opposite)
    shown[turn == 2, 0] = 40 + user[:12] % 2
    item = shown[np.arange(len(user)), np.where(turn == 2, 0, (user + turn) % 5)]
    agrees = (SIDES[item] != -camp) ^ ((user * 7 + turn * 3) % 11 == 0)
    return row.take(0 * user)._replace(
        **{"user": user, "camp": camp, "item": item, "shown": shown, "shown_camp": SIDES[shown]},
        **{"time": np.arange(len(user)), "event": 0 * user + RATE, "rating": 1.0 + 9 * agrees},
        **{"ovhr_tk": np.full(len(user), 0.2), "opposite_share": np.full(len(user), 0.5)},
    )


async def test_each_act_is_as_it_was():
    """UPDATE_SNAPSHOTS=1 writes them anew."""

    async def given():
        return state

    text = ""
    async with lesson() as now:
        await now.join([0])
        opening, now.remote.state = await now.remote.state(), given
        world = replace(
            opening.world, titles=[f"Statement {n}" + ", at length" * n for n in range(42)]
        )
        for act, lists in (("blind", 4), ("reveal", 8), ("dial", 11)):
            events = [scripted(opening.events[0], lists)]
            state = replace(opening, act=act, events=events, world=world, item_camps=SIDES)
            for size in SIZES:
                text += f"== {act} at {size} ==\n{await now.text(size)}\n"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        SNAPSHOT.write_text(text, encoding="utf-8")
    assert text.splitlines() == SNAPSHOT.read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize(("width", "height", "scale"), [(48, 19, 1), (33, 17, 1), (100, 40, 2)])
def test_the_qr_code_is_the_links_with_a_margin(width, height, scale):
    rows = qr_rows(LINK, width, height)
    assert len(rows) <= height and len(rows[0]) <= width
    dark = np.array([[cell not in lit for cell in row] for row in rows for lit in ("█▀", "█▄")])
    wanted = np.kron(segno.make_qr(LINK, error="L").matrix, np.ones((scale, scale)))
    margin = (dark.shape[1] - len(wanted)) // 2
    inside = slice(margin, margin + len(wanted))
    assert margin >= 2 * scale and len(dark) >= dark.shape[1]
    assert (dark[inside, inside] == wanted).all() and dark.sum() == wanted.sum()
    assert qr_rows(LINK, 32, 40) == ()


async def test_the_blind_act_gives_nothing_away_and_any_size_is_drawn():
    async with lesson() as now:
        await now.join(range(6))
        await now.act(6)
        blind = Board(await now.remote.state())
        lines = layout(blind, 160, 45, None, None)
        assert not {span.ink for line in lines for span in line} & {"red", "blue"}
        assert not re.search("[▲●△○%]|Build|Conserve|divisive", drawn(blind))
        assert not any(title in drawn(blind) for title in now.room.world.titles)
        await now.room.next_act()
        revealed = Board(await now.remote.state())
    for board in (blind, revealed):
        for width, height in [(1, 1), (20, 5), (31, 18), (60, 20), (73, 17), (110, 23), (300, 90)]:
            lines = layout(board, width, height, None, None)
            assert height < 5 or len(lines) == height
            assert width < 60 or max(map(length, lines)) <= width


async def test_nothing_depends_on_who_is_who():
    async with lesson() as now:
        await now.join(range(9))
        await now.act(7)
        await now.room.next_act()
        state = await now.remote.state()
    (events,) = state.events
    renumbered = replace(state, events=[events._replace(user=1000 - events.user)])
    assert drawn(Board(renumbered)) == drawn(Board(state))
    assert "●●●●● ●●●●●" in drawn(Board(state)) and "seat" not in drawn(Board(state))


async def test_the_picture_never_moves_for_one_or_two_people():
    async with lesson() as now:
        await now.join(range(5))
        await now.act(4, slice(2))
        board = Board(await now.remote.state())
        assert board.picture is None and "once 3 people" in drawn(board)
        pictures = []
        for who in (slice(2, 4), slice(4, 5), slice(0, 1), slice(1, 2)):
            await now.act(2, who)
            board.update(await now.remote.state())
            pictures.append(board.picture)
        assert pictures[0] is pictures[1] is pictures[2] is not pictures[3]
        now.room.withdraw(now.room.people[1])
        board.update(await now.remote.state())
        assert len(board.picture.points) == board.joined == 4


async def test_the_keys_lead_a_lesson():
    async with lesson() as now, now.board() as pilot:
        await pilot.press("s")
        await shown(pilot, "Nobody is in the room")
        await now.join(range(3))
        await now.join(range(3, 6), simulated=True)
        await now.act(5)
        await shown(pilot, "6 joined, 3 simulated · 30 ratings · blind")
        await pilot.press("p")
        assert now.room.paused and "Paused" in text_of(pilot)
        await pilot.press("p")
        await pilot.app.screen.action_next_act()
        await pilot.app.screen.action_next_act()  # a slip of the finger
        assert "█ ▄▄▄▄▄ █" not in await shown(pilot, "hollow: simulated")
        assert (now.room.act, now.room.paused) == ("reveal", False)
        await pilot.press("j", "t", "s")
        assert "█ ▄▄▄▄▄ █" in await shown(pilot, "Saved room/report.html")
        board = Board(await now.remote.state())
    page = Page(Path("room/report.html").read_text("utf-8"))
    assert "6 people, 3 of them simulated · 30 ratings" in page.text
    assert page.row("seat 1") and page.row("seat 4 simulated")
    assert "People who share a model are not independent" in page.text
    summary = Session(Path("room/session.parquet")).summary()
    assert board.exposure().overall == pytest.approx(summary["ovhr_tk"])
    sizes = [(board.picture.camps == camp).sum() for camp in (RED, BLUE)]
    assert sizes == [summary["by_camp"][camp]["users"] for camp in ("red", "blue")]


async def test_it_says_when_the_disk_refuses_and_when_it_saves_again(monkeypatch):
    def refuse(changes):
        raise sqlite3.OperationalError("database or disk is full")

    async with lesson() as now, now.board() as pilot:
        with monkeypatch.context() as patch:
            patch.setattr(now.room.store.database, "commit", refuse)
            await pilot.press("p")
            assert "disk is full" in await shown(pilot, "NOT SAVED")
        assert "disk is full" not in await shown(pilot, " saved\n")


async def test_a_doubt_about_the_world_shows_until_somebody_joins():
    rows = [f"Rule {name},{side}" for name, side in zip("ABCDEFGH", "ab" * 4, strict=True)]
    Path("topic.csv").write_text("\n".join(["statement,side", *rows]))
    async with lesson(world="topic.csv") as now:
        assert "Check length" in await now.text()
        await now.join(range(1))
        assert "Check length" not in await now.text()


async def test_a_world_whose_name_begins_with_check_is_not_doubted_for_it():
    rows = [
        f"u{user},i{item},{5 if (user + item) % 2 else 1}"
        for user in range(12)
        for item in range(20)
    ]
    Path("Checkout.csv").write_text("\n".join(["user,item,rating", *rows]))
    async with lesson(world="Checkout.csv") as now:
        assert "is read on a scale" not in await now.text()
