"""Compare, explain and the map."""

import re

import numpy as np

from paris_tui.engine.model.objective import depolarize
from tests.tui.driving import LARGE, playing


async def test_compare_shows_the_list_at_lambda_0_beside_yours():
    async with playing(LARGE) as app:
        await app.press("enter")
        plain = [each.title for each in app.app.screen.scene.items]
        assert "The same list, until you turn the dial" in await app.press("c")
        await app.press("end")
        assert all(title in app.panel("Compare") for title in plain)
        replaced = sum(title not in app.panel("Feed") for title in plain)
        assert replaced and f"The dial replaced {replaced} of 5" in app.panel("Compare")
        assert "At λ 0" not in await app.press("c")


async def test_explain_gives_the_figures_behind_the_chosen_item():
    async with playing(LARGE) as app:
        assert "None at λ 0" in await app.press("e")
        await app.press("end", "down")
        play, panel = app.app.screen.game.play, app.panel("Explain")
        known, item, shown = play.simulation.state.known, play.item_at(1), play.now.shown[1]
        raters, ratings = known.by_item.row(item)
        for name, theirs in (("red", ratings[raters % 2 == 0]), ("blue", ratings[raters % 2 == 1])):
            assert re.search(rf"{name} .* mean {theirs.mean():.1f}, n = {len(theirs)} ", panel)
        assert f"Φ {shown.phi:.2f}" in panel and f"gap {known.gap[item]:.1f}" in panel
        without = re.search(rf"{shown.predicted:.1f} at λ 1.00, (\S+) without the dial", panel)
        assert shown.camp == -1 and float(without[1]) < 5.5

        items, own = known.by_user.row(0)
        moved = depolarize(own, 1.0, known.mean, known.gap[items], known.phi[items], 5.5)
        most = np.abs(moved - own).argmax()
        first = re.search(r"[▲●] (.*?) +(\S+) → +(\S+) │", panel)
        assert first.groups() == (
            play.world.titles[items[most]],
            f"{own[most]:.1f}",
            f"{moved[most]:.1f}",
        )


async def test_a_recommender_without_factors_has_a_map_too():
    async with playing(recommender="popular") as app:
        await app.press("m")
        before = app.app.screen.scene.lens.you
        await app.press("1")
        assert (app.app.screen.scene.lens.you != before).any()
        await app.press("u")
        assert (app.app.screen.scene.lens.you == before).all()
        await app.wait_for(lambda _: "@" in app.panel("PlotWidget"))


async def test_the_map_parts_the_camps_and_the_dial_moves_you_between_them():
    def columns(markers):
        rows = app.panel("PlotWidget").splitlines()
        return [x for row in rows for x, mark in enumerate(row) if mark in markers]

    async with playing() as app:
        await app.press("m")
        assert "users" in await app.wait_for(lambda _: columns("@"))
        assert max(columns("●○")) < min(columns("▲△")) <= columns("▶")[0]
        (at_home,) = columns("@")
        await app.press("end")
        await app.wait_for(lambda _: columns("@")[0] < at_home - 5)
        assert columns("▶")[0] < min(columns("▲△"))
        assert "Map of taste" not in await app.press("escape")
