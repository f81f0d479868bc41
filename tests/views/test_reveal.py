"""The reveal tells what happened, whatever that was."""

from dataclasses import fields, is_dataclass

import numpy as np
import pytest

from paris_tui.camps import BLUE, RED
from paris_tui.engine.run.play import Play
from paris_tui.settings import Settings
from paris_tui.views.card import card_of
from paris_tui.views.reveal import by_origin, reveal_of
from paris_tui.views.scene import scene_of
from paris_tui.views.tour import answers_to_go
from paris_tui.views.world import WorldView
from paris_tui.worlds import load_world


def newcomer(**options):
    settings = Settings(**{"user": "new", "recommender": "bridge", **options})
    return Play(load_world(settings), settings)


def answer(play, camp=RED, times=10):
    for _ in range(times):
        play.rate(0, 10 if play.now.shown[0].camp == camp else 1)
    return play


def revealed(play, **options):
    return reveal_of(WorldView.of(play.world), play.now, play.events, **options)


@pytest.mark.parametrize(
    ("camp", "own", "other"), [(RED, "▲ Build", "● Conserve"), (BLUE, "● Conserve", "▲ Build")]
)
def test_a_bubble_is_counted_on_the_recommenders_lists_alone(camp, own, other):
    play = answer(newcomer(), camp)
    reveal, placing = revealed(play), int(play.events.placing[1:].sum())
    assert 0 < placing < 10 and play.events.shown_camp[1].tolist().count(-camp)
    runs = [(origin, len(run)) for origin, run in by_origin(reveal.lists)]
    assert runs == [("placing", placing), ("recommender", 10 - placing)]
    assert reveal.bubble and reveal.headline == f"You were in the {own} bubble."
    assert f"{10 - placing} lists for you, with nothing from {other}." in reveal.story
    assert [each.heading for each in reveal.stands_for] == [own, other]

    shown = {place.title for each in reveal.lists for place in each.places if place.camp != camp}
    missed = reveal.never_shown
    theirs = {
        t for t, c in zip(play.world.titles, play.world.camps.items, strict=True) if c != camp
    }
    assert len(set(missed.titles)) == 5 and set(missed.titles) <= theirs - shown
    assert missed.remark == f"{100 - len(shown)} of their 100"


def test_what_the_dial_has_shown_is_no_longer_missed():
    play = answer(newcomer())
    play.turn(1)
    answer(play, times=30)
    reveal = revealed(play, seen=True)
    seen = {play.world.titles[n] for n in play.events.shown.flat}
    assert not (seen | {each.title for each in play.now.shown}) & set(reveal.never_shown.titles)
    assert (reveal.without_dial.share, reveal.with_dial) == (0, (30, 1))


def passes(play):
    while answers_to_go(play.events):
        play.pass_on(0)
    return play


def likes_both(play):
    for camp in (RED, BLUE) * 4:
        play.rate([each.camp for each in play.now.shown].index(camp), 10)
    return play


@pytest.mark.parametrize(
    ("options", "plays", "headline", "why"),
    [
        ({}, lambda play: play, "too soon", "at least 3 answers"),
        ({}, passes, "too soon", "at least 3 answers"),
        ({}, likes_both, "No bubble formed", "fit neither camp"),
        ({"recommender": "random"}, answer, "No bubble formed", "random shows anything at all"),
        ({"discovery": 0.6}, answer, "No bubble could form", "The dial was turned up"),
        ({"n_items": 14, "known": 1}, answer, "No bubble formed", "Your own side ran out"),
        ({"n_items": 20, "user": "1"}, answer, "No bubble formed", "Your own side ran out"),
    ],
)
def test_with_no_bubble_it_says_so_and_why(options, plays, headline, why):
    play = plays(newcomer(**options))
    reveal = revealed(play)
    assert not reveal.bubble and headline in reveal.headline and why in reveal.story
    scene = scene_of(WorldView.of(play.world), play.now, play.events)
    assert card_of(scene, reveal).rows[0].label == "Where you stand"


def leaves(value):
    if is_dataclass(value):
        value = [getattr(value, each.name) for each in fields(value)]
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        for each in value:
            yield from leaves(each)
    else:
        yield value


def test_one_list_of_one_colour_does_not_show_that_no_bubble_formed():
    play = newcomer()
    while not (plain := ~play.events.placing & play.events.answered()).any():
        play.rate(0, 10)
    events = play.events
    events = events._replace(shown_camp=np.where(plain[:, None], RED, events.shown_camp))
    reveal = reveal_of(WorldView.of(play.world), play.now, events)
    assert reveal.headline == "It is too soon to tell." and "only 1 list" in reveal.story


def test_a_scene_holds_no_hidden_rating_and_a_blind_one_no_camp():
    play = newcomer(user="1")
    for _ in range(4):
        play.rate(0, 10)
    world = WorldView.of(play.world)
    held = list(leaves(scene_of(world, play.now, play.events)))
    hidden = set(play.events.shown_truth.flat) - {1, 10}
    assert hidden and not any(isinstance(each, float) and each in hidden for each in held)
    assert not any(each is play.world or each is play.world.truth for each in held)

    blind = scene_of(world, play.now, play.events, blind=True)
    assert not (blind.camp or blind.opinion or blind.world.camps or any(blind.figures))
    assert not any(any(each[2:]) for each in blind.items)
    assert not any(each.camp or each.camps or each.item_camp for each in blind.past)
