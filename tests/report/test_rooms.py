import asyncio
import csv
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from paris_tui.cli import board
from paris_tui.errors import ParisError
from paris_tui.web.bots import run_bots
from tests.report.reading import report
from tests.tui.boards import lesson
from tests.web.hosting import study_file

ROOM = Path("room")


def statements_file():
    path = Path("statements.txt")
    path.write_text("\n".join(f"We should [b]try[/] plan {name}" for name in "ABCDEFGHIJKLMNOP"))
    return str(path)


async def test_a_studys_conditions_and_answers():
    async with lesson(study=study_file()) as now:
        await now.join(range(8))
        await now.act(7)
        await run_bots(now.link, 2, now.room.world, seed=0, pace=0)
        with pytest.raises(ParisError, match="has not written its session"):
            report(ROOM)
        await now.room.write_session()
        assert "control: 5 · dial: 5" in await now.text()
    page, sheet = report(ROOM), ROOM / "answers.csv"
    rows = list(csv.DictReader(sheet.read_text("utf-8-sig").splitlines()))

    def given(condition, question, when):
        wanted = {"condition": condition, "question": question, "when": when, "simulated": "false"}
        return {row["user"]: row["answer"] for row in rows if wanted.items() <= row.items()}

    changes = {}
    for condition in ("control", "dial"):
        before, after = (given(condition, "warmth", when) for when in ("before", "after"))
        changes[condition] = [int(after[user]) - int(before[user]) for user in before]
        mean = np.mean(list(map(int, after.values())))
        assert page.row(f"{condition}, after")[1::2] == [f"{mean:.1f}", "4"]
        assert page.row(f"{condition} (simulated), after")[-1] == "1"
    low, high = stats.ttest_ind(*reversed(changes.values()), equal_var=False).confidence_interval()
    interval = f"{low:+.1f} to {high:+.1f}".replace("-", "−")
    assert page.row("Change: dial minus control")[1] == interval
    formulas = list(given("control", "news", "after").values()).count("'=1+1")
    assert page.row("=1+1")[0] == f"{formulas} {formulas / 4:.0%}"
    assert "Where do you get <b>news</b>?" in page.text and page.row("<i>Friends</i>")

    sheet.write_text(sheet.read_text("utf-8").replace(",", ";") + ";;;;;\n", "utf-8")
    assert report(ROOM).text == page.text
    sheet.write_text("User, Question, When, Answer\nseat 99, warmth, after, 1\n")
    assert "Left out: 1 answer from" in report(ROOM).text
    sheet.write_text("user,question,when,answer\nseat 1,warmth,after,11\n")
    with pytest.raises(ParisError, match="line 2, '11' is no answer to 'warmth'"):
        report(ROOM)


@pytest.mark.parametrize(
    ("step", "on_the_board", "on_the_page"),
    [
        (1, "The class divides in two: 7 ● blue and 7 ▲ red", "Blue: 7"),
        (2, "does not divide", "does not divide"),
    ],
)
async def test_a_vote_says_whether_the_class_divides(step, on_the_board, on_the_page):
    """Bots with even numbers take one side."""
    async with lesson(world=statements_file()) as now:
        await now.join(range(0, 14 * step, step))
        await now.act(15)
        assert "divide" not in await now.text()
        await now.room.next_act()
        text = await now.text()
        assert on_the_board in text and "[b]try[/]" in text
        await now.room.write_session()
    text = report(ROOM).text
    assert on_the_page in text and "the dial" not in text


async def test_a_room_where_nobody_has_rated():
    async with lesson() as now:
        await now.join(range(3))
        await now.room.next_act()
        assert "once 3 people" in await now.text()
        await now.room.write_session()
    assert "3 people · 0 ratings" in report(ROOM).text


async def test_a_report_does_not_outlive_a_withdrawal_made_while_it_is_written(monkeypatch):
    async def withdraw():
        now.room.withdraw(now.room.people[1])
        await now.room.store.saved()

    def overtaken(command):
        asyncio.run_coroutine_threadsafe(withdraw(), loop).result()
        (ROOM / "report.html").write_text("seat 1")

    loop = asyncio.get_running_loop()
    monkeypatch.setattr(board, "_run", overtaken)
    async with lesson() as now:
        await now.join(range(2))
        with pytest.raises(ParisError, match="Somebody withdrew"):
            await now.remote.save_report()
    assert not (ROOM / "report.html").exists()
