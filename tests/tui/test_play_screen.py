"""Playing as a simulated user, in the generated world."""

import re
import threading

import pyarrow.parquet as pq
import pytest

from paris_tui.engine.recommenders.factorization import Nmf
from paris_tui.engine.run.play import Play
from paris_tui.errors import ParisError
from paris_tui.tui.screens import play as play_screen
from paris_tui.tui.screens.base import load
from tests.tui import tiny
from tests.tui.driving import LARGE, opened, playing, running


def saved(column):
    return pq.read_table("mine.parquet")[column].to_pylist()


def titles(app):
    return [each.title for each in app.app.screen.scene.items]


async def test_the_first_minute():
    async with playing(user="7") as app:
        assert "Millbrook · you are user 7, ▲ Build · paris · 0 rated" in app.text
        assert "Rate an item, and watch" in app.text
        assert all(f"▲ {title}" in app.text for title in titles(app))
        text = await app.press(*["enter"] * 4)
        assert "Five lists, all red. Turn the dial with →" in text
        assert "Your picks  ▲▲▲▲\n" in text and "opposite view" not in text
        assert re.search(r"shown +0% ▁▁▁▁ ", text)
        assert "Still nothing blue: the first comes at λ 0." in await app.press("right")
        assert "The bubble has flipped: all 5 are from ● Conserve" in await app.press("end")
        while (opposite := app.text.count("opposite view")) == 5:
            text = await app.press("left")
        assert opposite and f"{opposite} of 5 opposite" in text
        assert f"The bubble is open: {opposite} of 5 from ● Conserve" in text
        assert re.search(rf"shown +{4 * opposite}% ▁▁▁▁[▂▃] ", await app.press("enter"))


async def test_the_dial_turned_up_and_back_restores_the_list():
    async with playing() as app:
        await app.press("enter", "enter")
        before = app.panel("Feed")
        assert "λ 0.90" in await app.press(*["right"] * 18)
        assert app.panel("Feed") != before
        await app.press(*["left"] * 25)
        assert app.panel("Feed") == before


async def test_the_curve_foretells_the_count_at_every_notch():
    async with playing() as app:
        curve = app.app.screen.scene.curve
        assert re.search("opposite +▁{15,}[▂-█]", app.panel("DialPanel"))
        for count in curve:
            assert app.text.count("opposite view") == count
            await app.press("right")


async def test_each_way_to_rate_reaches_the_file_in_order():
    async with playing(out="mine.parquet") as app:
        await app.press("down", "down")
        chosen = app.app.screen.game.play.now.shown[2]
        assert f"▶ ▲ {chosen.title}" in app.text
        assert f"would rate this {round(chosen.truth, 1):g}." in app.text
        await app.press("enter", "3", "0", "y", "n", "equals_sign", "7", "full_stop", "2", "5")
        assert "Your rating, 1 to 10: 7.25" in app.text
        await app.press("backspace", "enter", "s")
        assert "6 rated" in await app.wait_for(" saved")
        assert saved("rating") == [None, chosen.truth, 3, 10, 10, 1, 7.2, None]
        assert saved("item")[1] == chosen.item and saved("event")[-1] == "skip"


async def test_a_typed_rating_can_be_wrong_or_cancelled():
    async with playing() as app:
        assert "Ratings here run from 1 to 10." in await app.press("minus", "4", "enter")
        assert "- is not a number." in await app.press("minus", "enter")
        text = await app.press("equals_sign", "4", "escape")
        assert "Your rating" not in text and "0 rated" in text


async def test_skip_and_undo(tmp_path):
    async with playing(out="mine.parquet") as app:
        first, listed = app.panel("Feed"), titles(app)
        text = await app.press("s")
        assert not any(title in text for title in listed)
        await app.press("enter", "right")
        assert "Took back the last turn of the dial." in await app.press("u")
        await app.press("u")
        await app.wait_for(" saved")
        assert saved("event") == ["start", "skip"]
        assert "There is nothing to undo." in await app.press("u", "u")
        assert app.panel("Feed") == first
    assert not list(tmp_path.iterdir())


async def test_a_long_run_of_undos_retraces_every_list(monkeypatch):
    monkeypatch.setattr("paris_tui.engine.run.play.CHECKPOINT_EVERY", 2)
    async with playing() as app:
        seen = []
        for _ in range(10):
            seen.append(app.panel("Feed") + app.panel("Meters"))
            await app.press("enter", "right", "enter", "enter")
        for expected in reversed(seen):
            await app.press(*"uuuu")
            assert app.panel("Feed") + app.panel("Meters") == expected


async def test_space_lets_the_user_play_while_the_dial_is_turned(monkeypatch):
    monkeypatch.setattr(play_screen, "PACE", 0.05)
    async with playing(out="mine.parquet") as app:
        assert "▶ auto" in await app.press("space", "end")
        await app.wait_for(lambda text: re.search("Your picks +[▲△]*[●○]", text))
        assert "▶ auto" not in await app.press("space")
        heading = app.lines[0][:60]
        await app.pilot.pause(0.2)
        assert app.lines[0][:60] == heading
    assert saved("actor")[1] == "simulated" and saved("discovery")[-1] == 1


async def test_r_switches_recommender_and_keeps_the_ratings():
    async with playing() as app:
        text = await app.press("enter", "enter", *["right"] * 8, "r")
        assert "bridge · 2 rated" in text and text.count("opposite view") == 2
        assert "Switched to bridge: λ is the share" in text
        assert "nmf has no dial" in await app.press("r")


async def test_a_dial_that_cannot_reach_the_other_side_says_why():
    async with playing(phi=0.3) as app:
        assert "No λ reaches the other side: it shifts ratings too little. bridge would" in app.text
        assert "No λ reaches" not in await app.press("r")
    async with playing(
        world=tiny.two_camps(neutral=20), user="member0", recommender="paris"
    ) as app:
        assert "neutral items outrank it. bridge would" in app.text


async def test_keys_pressed_during_slow_work_wait_their_turn(monkeypatch):
    go_on, switch = threading.Event(), Play.switch
    monkeypatch.setattr(Play, "switch", lambda *given: go_on.wait() and switch(*given))
    async with playing(out="mine.parquet") as app:
        app.send("r", "1", "2", "right", "3")
        await app.wait_for(lambda text: "working…" in text and not go_on.set())
        assert "bridge · 3 rated" in app.text
    assert saved("event") == ["start", "switch", "rate", "rate", "dial", "rate"]
    assert saved("rating")[2:] == [1, 2, None, 3]


async def test_a_step_that_fails_is_said_and_leaves_no_trace():
    def diverge(*_):
        raise ParisError("The solver diverged.")

    async with playing() as app:
        await app.press("enter")
        expected = app.lines[1:]
        await app.press("u")
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Nmf, "learn", diverge)
            assert "The solver diverged." in await app.press("enter")
        await app.press("enter")
        assert app.lines[1:] == expected


async def test_running_out_of_items_is_an_ending():
    async with playing(n_items=10) as app:
        text = await app.press(*["enter"] * 10, "s", "e", "space", "5", "down")
        assert "The end" in text and "Nothing is left to rate, after" in text
        assert "came from the other side" in text and "▶ auto" not in text
        assert "Map of taste" in await app.press("m")
        assert "For you" in await app.press("u")


async def test_a_long_list_scrolls_to_the_chosen_item():
    async with playing(top_k=40) as app:
        text = await app.press(*["down"] * 50)
        assert f"▶ ▲ {titles(app)[-1]}" in text and "40 of 40" in text
        assert titles(app)[0] not in text


async def test_the_mouse_chooses_rates_and_drags_the_dial():
    async with playing(out="mine.parquet") as app:
        title = titles(app)[3]
        assert f"▶ ▲ {title}" in await app.click(title)
        assert "1 rated" in await app.click(" 6 ")
        assert "2 rated" in await app.click(titles(app)[1], times=2)
        x, y = app.find("◆")
        await app.pilot.mouse_down(offset=(x + 22, y))
        assert "λ 0.50" in await app.settled()
        await app.pilot.hover(offset=(79, y + 3))
        await app.pilot.mouse_up(offset=(79, y + 3))
        await app.pilot.hover(offset=(x, y))
        assert "λ 1.00" in await app.settled()
        assert "Why this item" in await app.click("explain")
        assert "λ 0.50" in await app.click("undo")
    assert saved("rating")[1] == 6


async def test_it_survives_resizing():
    async with playing() as app:
        await app.press("right", "left")
        small = await app.wait_for(" saved")
        for lens in ("c", "e", "m", "escape"):
            await app.press(lens)
            for size in ((12, 5), (45, 14), LARGE):
                await app.pilot.resize_terminal(*size)
        assert "So far" in await app.settled()
        await app.pilot.resize_terminal(80, 24)
        await app.wait_for(lambda text: text == small)


async def test_help_explains_keys_and_ideas_on_one_small_screen():
    async with playing() as app:
        text = await app.press("question_mark")
        for words in ("turn the dial λ", "How divisive", "Opposite view hit rate", "dial's price"):
            assert words in text
        assert "For you" in await app.press("escape")


async def test_the_palette_has_every_action_and_the_themes():
    async with playing() as app:
        offered = {each.title for each in app.app.get_system_commands(app.app.screen)}
        assert {"Undo", "Skip this list", "Change world", "Change user", "Theme"} <= offered
        await app.command("Turn the dial to 1")
        await app.wait_for("λ 1.00")
        await app.command("Change recommender")
        await app.wait_for("Type to narrow")
        await app.type("expl")
        await app.wait_for("explore · 0 rated")


async def test_no_color_leaves_every_screen_in_greys(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing() as app:
        for key in ("end", "c", "e", "m", "question_mark", "escape", "ctrl+p"):
            await app.press(key)
            for strip in app.app.screen._compositor.render_strips():
                colours = [each.style.color for each in strip if each.style and each.style.color]
                assert all(len(set(each.get_truecolor())) == 1 for each in colours)


async def test_every_theme_draws_every_panel():
    async with playing() as app:
        await app.press("end", "m")
        reds = set()
        for theme in app.app.available_themes:
            app.app.theme = theme
            assert "Map of taste" in await app.settled()
            heading = app.app.screen._compositor.render_strips()[0]
            reds.add(next(each.style.color.name for each in heading if "▲ Build" in each.text))
        assert reds == {"#ff7b72", "#c0262d"}  # one for dark themes, one for light


async def test_changing_user_or_world_starts_a_new_session(tmp_path):
    async with playing() as app:
        await app.press("enter")
        await app.click("you are user 1")
        await app.type("user 12")
        assert "● Conserve · paris · 0 rated" in await app.wait_for("you are user 12")
        await app.press("enter")
        await app.command("Change world")
        await app.wait_for("Choose one")
        await app.type("missing.csv")
        assert "user 12" in await app.wait_for("There is no")
        await app.click("Millbrook")
        await app.type(tiny.votes())
        await app.wait_for("as yourself")
    assert len(list(tmp_path.glob("sessions/*"))) == 2


async def test_loading_shows_progress_and_can_be_cancelled():
    stopped = threading.Event()

    def endless(progress):
        try:
            while True:
                progress("Loading the ratings", 2, 5)
                stopped.wait(0.01)
        finally:
            stopped.set()

    async with playing() as app:
        load(app.app.screen, endless)
        assert "esc cancels" in await app.wait_for("Loading the ratings… 40%")
        assert "Loading" not in await app.press("escape")
        await app.wait_for(lambda text: stopped.is_set() and "For you" in text)


async def test_keys_pressed_while_loading_are_kept():
    go_on = threading.Event()
    async with running(lambda progress: go_on.wait() and opened()) as app:
        await app.press("7", "end")
        go_on.set()
        assert "λ 1.00" in await app.wait_for("1 rated")
