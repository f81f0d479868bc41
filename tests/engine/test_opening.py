"""What is known, and what is on offer, at the start."""

from dataclasses import replace

import numpy as np
import pytest

from paris_tui.engine.events import START
from paris_tui.engine.run.play import Play
from paris_tui.engine.run.simulation import Simulation
from paris_tui.errors import ParisError
from paris_tui.settings import Settings
from paris_tui.worlds import load_world
from tests.runs import patchy, recorded, run


def mostly_neutral():
    matrix, camps = patchy()
    return recorded(matrix, replace(camps, items=camps.items * (np.arange(120) < 50)))


def test_cold_users_start_with_nothing_known_and_the_rest_as_ever():
    world = load_world(Settings())
    warm, cold = (
        Simulation(world, Settings(cold=share, user="7")).state.known.by_user.counts
        for share in (0, 0.2)
    )
    assert np.count_nonzero(cold == 0) == 10 and cold[6] == 0
    assert np.array_equal(warm[cold > 0], cold[cold > 0])


def test_a_cold_users_bubble_forms():
    _, events = run(cold=0.3, recommender="nmf", order="round", steps=10)
    cold = events.user[(events.event == START) & (events.pool == 200)]
    lists = events.take(np.isin(events.user, cold) & events.answered()).opposite()
    assert lists[:15].mean() > 0.3 and lists[-15:].mean() < 0.05


def test_reinforcement_drives_the_camps_apart_inside_a_bubble():
    summary, events = run(recommender="nmf", reinforce=0.1, order="round", steps=10)
    assert summary["camp_distance"] == pytest.approx(2 * (2 - 0.9**10))
    assert events.rating[-50:].mean() > run(order="round", steps=10)[1].rating[-50:].mean()


def test_sided_lists_hold_no_neutral_item_and_users_stop_in_time():
    summary, events = run(mostly_neutral(), items="sided", order="round")
    assert events.shown_camp[events.answered()].all() and summary["stopped_early"]
    assert events.pool.max() <= 50


@pytest.mark.parametrize(("items", "pool"), [(None, 50), ("all", 120)])
def test_as_yourself_lists_are_sided_unless_you_ask(items, pool):
    play = Play(mostly_neutral(), Settings(items=items))
    assert play.now.pool == pool
    while play.now.shown:
        play.skip()
    assert len(set(play.events.shown.ravel()) - {-1}) == pool


def test_sided_needs_camps():
    with pytest.raises(ParisError, match="--items sided needs two camps"):
        run(recorded(patchy()[0]), items="sided")
