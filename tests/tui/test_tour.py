"""The menu, the tour and blind play."""

import re
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from rich.cells import cell_len

from paris_tui.camps import CAMPS
from paris_tui.recording.reader import Session
from paris_tui.tui.farewell import print_farewell
from tests.tui import tiny
from tests.tui.driving import LARGE, SMALL, opened, playing, replaying, running


def gives_nothing_away(app):
    strips = app.app.screen._compositor.render_strips()
    inks = {
        each.style.color.name
        for strip in strips
        for each in strip
        if each.style and each.style.color
    }
    told = re.search("[▲●△○Φ]|opposite|predicted|Build ·|OVHR|MSE|% sure", app.text)
    return not told and not inks & {camp.colour for camp in CAMPS.values()}


async def test_the_menu_leads_to_each_way_in():
    async with running("menu") as app:
        assert "▶ Find your own bubble" in app.text
        await app.press("up", "enter")
        await app.wait_for("No session is saved")
        await app.press("escape")
        await app.wait_for("Join a real debate")
        assert "Brexit" in await app.click("Join a real debate")
        await app.type("missing.csv")
        await app.wait_for("There is no")
        await app.press("enter")
        await app.type(tiny.votes())
        await app.wait_for("Do you agree?")
    for keys, wanted in ((["enter"], "What do you think?"), (["down", "enter"], "you are user 1")):
        async with running("menu") as app:
            await app.press(*keys)
            await app.wait_for(wanted)


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_no_key_gives_the_colours_away_before_the_reveal(size):
    async with playing(size, mode="tour") as app:
        await app.answer_as_red(5)
        for key in (*"cemvrsw", "right", "end", "space", "enter", "question_mark"):
            assert "λ" not in await app.press(key) and gives_nothing_away(app)
        assert "■■■■■□" in await app.press("escape")
        assert "as yourself, ▲ Build · bridge · 5 rated" in await app.press("escape")


async def test_the_reveal_waits_for_enter_and_the_dial_act_leads_on():
    async with playing(mode="tour", out="mine.parquet") as app:
        await app.answer_as_red(9)
        text = await app.press("y", "y", "n", "p", "5", "u", "right")
        assert "You were in the ▲ Build bubble." in text
        assert re.search(r"3 lists to place you +7 lists chosen for you by the recommender", text)
        assert "Hold → to turn it" in await app.press("enter")
        await app.press(*["right"] * 10)
        text = await app.answer_as_red(3)
        assert re.search(r"Other side +0% of your lists before the dial, [45]\d% since", text)
        assert "The paper's dial only softens" in await app.press("r")
        assert "The bubble is open" in await app.press("r")
        assert "discovery dial" in await app.press("question_mark") and "Φ" not in app.text
        await app.press("escape")
        assert "with the dial" in await app.press("v")
        assert "Error (MSE)" in await app.press("escape")
    assert pq.read_table("mine.parquet")["event"].to_pylist()[:12] == [
        "start",
        *["rate"] * 10,
        "dial",
    ]


async def test_replay_stops_at_the_same_reveal_with_only_the_file():
    async with playing(mode="tour", world=tiny.votes(items=60), out="mine.parquet") as app:
        await app.answer_as_red(10)
        live = app.panel("RevealPanel")
        await app.press("enter", "end")
        await app.answer_as_red(8)
    assert "Never shown" in live
    Path("ratings.csv").unlink()
    async with replaying("mine.parquet") as app:
        await app.press(*["plus"] * 7, "space")
        await app.wait_for("Never shown")
        assert app.panel("RevealPanel") == live
        await app.press("enter")
        await app.wait_for("step 19 of 19")
        assert "dial" in (await app.press("v")).partition("Never shown")[0]
        assert "Timeline" in await app.press("escape")


@pytest.mark.parametrize("words", ["long winded speech ", "河邊的草地應該保持原貌，"])
async def test_long_statements_fit_the_reveal_and_can_be_read_whole(words):
    world = tiny.votes(items=60, title=lambda n: f"{n} {words * 6}END")
    async with playing(mode="tour", world=world) as app:
        text = await app.answer_as_red(10)
        assert "read them in full" in text and max(map(cell_len, app.lines)) <= 80
        assert len(re.findall(r"● \d", text.partition("Never shown")[2])) == 5
        pages = {(await app.press("down")).partition("\n")[2] for _ in range(3)}  # less "saved"
        assert sum(page.count("END") for page in pages) == 11
        for size in ((12, 5), (45, 14), LARGE):
            await app.pilot.resize_terminal(*size)
        assert (await app.settled()).count("END") == 11


def test_the_card_keeps_a_long_statement_whole_though_it_has_no_spaces(capsys):
    game = opened(world=tiny.votes(items=60, title=lambda n: f"{'草' * 70}{n}"))
    game.play.rate(0, 10)
    print_farewell(game)
    assert capsys.readouterr().out.count("草") == 3 * 70


async def test_a_blind_session_stays_blind():
    async with playing(LARGE, mode="blind", user="new") as app:
        await app.answer_as_red(12)
        for key in ("end", "c", "e", "m", "v", "r", "y", "escape", "question_mark"):
            await app.press(key)
            assert gives_nothing_away(app), key
        assert "λ 1.00" in await app.press("escape")


@pytest.mark.parametrize(("keys", "mode"), [("yn", "tour"), (["y", "escape", "n"], "open")])
async def test_a_session_says_whether_its_tour_goes_on(keys, mode):
    async with playing(mode="tour", out="mine.parquet") as app:
        await app.press(*keys)
    assert Session(Path("mine.parquet")).header.mode == mode


async def test_someone_who_takes_no_side_is_told_what_to_do():
    async with playing(mode="tour") as app:
        assert "It learns nothing from a pass" in await app.press(*"ppp")
        assert "■" * 12 + "□ " in await app.press(*"p" * 9)
        assert "It is too soon to tell." in await app.press(*"ppp")
        assert "favour one colour" in await app.press("enter")
        assert "Hold → to turn it" in await app.answer_as_red(5)


async def test_a_narrow_screen_cuts_nothing_from_the_menu_or_the_dial():
    async with running("menu", (45, 24)) as app:
        assert "Three minutes." in " ".join(app.text.split())
        await app.press("enter")
        await app.wait_for("What do you think?")
        await app.answer_as_red(10)
        assert re.search("what you already like +the other side", await app.press("enter"))
    async with running("sessions", (45, 24)) as app:
        assert re.search(r"File +World +OVHR", await app.wait_for("Millbrook"))
