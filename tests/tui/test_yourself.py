"""Playing as yourself, on ratings from a file."""

import re

import pyarrow.parquet as pq
import pytest
from rich.cells import cell_len

from tests.tui import tiny
from tests.tui.driving import playing


async def test_a_newcomer_is_placed_before_ovhr_counts():
    async with playing(world=tiny.votes()) as app:
        for words in ("as yourself", "best tell the camps apart", "side not known yet"):
            assert words in app.text
        assert "Only you know what you think: y agrees" in await app.press("enter")
        assert "These are votes" in await app.press("7")
        assert "no simulated user" in await app.press("space")
        text = await app.answer_as_red()
        assert re.search(r"leans red, \d\d% sure", text) and "Counted once your side" in text
        await app.answer_as_red()
        text = await app.answer_as_red()
        assert "yourself, ▲ red" in text and re.search(r"seems red, 9\d% sure", text)
        assert re.search("shown +–", text)
        assert re.search("shown +0%", await app.answer_as_red())


@pytest.mark.parametrize(
    ("levels", "hint", "keys", "ratings"),
    [
        ((1, 2, 4, 5), "1-5 give your own", "1 5 9 0 y n", [1, 5, 5, 1]),
        ((0, 2, 8, 10), "1-9 and 0 give", "0 n 4", [10, 0, 4]),
        ((0.5, 1.5, 4, 5), "1-5 give", "4 equals_sign 3 full_stop 5 enter", [4, 3.5]),
        ((-10, -6, 5, 10), "Type -10 to 10", "minus 7 enter 0 enter 1 0 enter", [-7, 0, 10]),
        ((0, 20, 85, 100), "Type 0 to 100", "6 5 enter y", [65, 100]),
    ],
)
async def test_you_rate_on_the_worlds_own_scale(levels, hint, keys, ratings):
    async with playing(world=tiny.two_camps(levels), out="mine.parquet") as app:
        assert hint in app.text
        assert f"{len(ratings)} rated" in await app.press(*keys.split())
    assert pq.read_table("mine.parquet")["rating"].to_pylist()[1:] == ratings


async def test_a_world_without_camps_says_why_ovhr_is_missing():
    async with playing(world=tiny.two_camps((4, 5, 4, 5))) as app:
        text = await app.press("4", "end")
        assert "OVHR is not counted." in text and "without two camps" in text
        assert "How it was rated" in await app.press("e")
        assert "■" in await app.press("m")


@pytest.mark.parametrize("words", ["long winded speech ", "河邊的草地應該保持原貌，"])
async def test_the_chosen_statement_is_whole_and_the_columns_line_up(words):
    world = tiny.votes(title=lambda n: f"{n} {words * 9}END")
    async with playing(world=world) as app:
        await app.press("down")
        lines = app.panel("Feed").splitlines()
        assert {cell_len(line) for line in lines} == {80}
        assert sum(bool(re.search(r"[▲●] \d+ .* \d?\.\d\d │", line)) for line in lines) == 5
        assert "".join(lines).count("END") == 1 and "…" in "".join(lines)


async def test_markup_and_escapes_stay_plain_text_on_every_screen():
    world = tiny.two_camps(title="[REC] a [/] b\x1b[2J{}".format, name="[b]\x1b]0;{}".format)
    async with playing((200, 50), world=world, user="[b]\x1b]0;3") as app:
        assert "you are user [b]]0;3" in app.text
        for keys in (["enter", "end"], "c", "e", "m"):
            text = await app.press(*keys)
            assert text.count("[REC] a [/] b[2J") >= 5 and "\x1b" not in text
        text = await app.click("you are")
        assert "user [b]]0;10" in text and "\x1b" not in text
