import numpy as np
import pytest

from paris_tui.camps import BLUE, RED
from paris_tui.engine.model.known import Known
from paris_tui.engine.people.placement import PROBING, Placement
from paris_tui.engine.run.play import Play
from paris_tui.engine.run.seat import Seat
from paris_tui.engine.world import Camps
from paris_tui.settings import Settings
from paris_tui.worlds import load_world


def newcomer(**options):
    settings = Settings(user="new", recommender="bridge", **options)
    return Play(load_world(settings), settings)


def colours(status):
    return [item.camp for item in status.shown]


@pytest.mark.parametrize(("camp", "rating", "seed"), [(RED, 10, 0), (BLUE, 8, 1), (BLUE, 10, 2)])
def test_liking_one_side_leads_from_mixed_lists_to_a_bubble_that_the_dial_opens(camp, rating, seed):
    play = newcomer(seed=seed)
    assert play.now.note == PROBING
    for _ in range(10):
        if play.now.note == PROBING:
            assert colours(play.now).count(camp) in (2, 3)
        play.rate(colours(play.now).index(camp), rating)
    assert (play.now.camp, colours(play.now)) == (camp, [camp] * 5)
    assert colours(play.preview(0.5)).count(-camp) in (2, 3)


def test_middling_ratings_say_little_even_if_they_all_point_one_way():
    play = newcomer()
    for _ in range(6):
        play.rate(0, 6 if colours(play.now)[0] == BLUE else 5)
    assert play.now.camp == 0
    assert -0.4 < play.now.opinion < 0


@pytest.mark.parametrize("rating", [1, 10])
def test_the_same_answer_to_everything_is_no_side(rating):
    play = newcomer()
    for _ in range(20):
        play.rate(0, rating)
    assert play.now.camp == 0 and abs(play.now.opinion) < 0.2


def test_liking_both_sides_is_undecided_even_if_one_came_up_more_often():
    play = newcomer()
    for camp in (RED, BLUE) * 4 + (RED, RED):
        play.rate(colours(play.now).index(camp), 10)
    assert play.now.camp == 0 and abs(play.now.opinion) < 0.4


def test_a_faint_lean_places_a_newcomer_once_the_probes_are_over():
    play, camps = newcomer(), []
    for _ in range(10):
        play.rate(colours(play.now).index(RED), 6.2)
        camps.append(play.now.camp)
    assert camps == [0] * 9 + [RED] and 0.5 <= play.now.opinion < 0.8


def test_passing_on_every_probe_leaves_items_of_both_camps_for_the_dial():
    play = newcomer(n_items=16)
    while play.now.note == PROBING:
        play.pass_on(0)
    assert play.left_by_camp() == {RED: 4, BLUE: 4, 0: 0}


def test_the_first_probes_are_not_two_wordings_of_one_question(rng):
    users, items = np.resize([RED, BLUE], 400), np.resize([RED, BLUE], 12)
    slips = rng.random((400, 12)) < np.repeat([0.1, 0.15], [4, 8])
    slips[:, 2] = slips[:, 0]  # the two most telling of red's items
    matrix = np.where((np.outer(users, items) > 0) ^ slips, 10.0, 1.0)
    known = Known(*np.indices(matrix.shape).reshape(2, -1), matrix.ravel(), matrix.shape)
    probes = Placement(known, Camps(users, items, 4.5 * items)).probes
    first = probes.list_for(np.ones(12, bool), 4, rng)
    assert items[first].sum() == 0 and 0 in first and 2 not in first


def test_the_order_of_probes_does_not_show_their_camps():
    simulation = newcomer().simulation
    orders = np.array([colours(Seat.join(simulation, str(n))[0].now) for n in range(200)])
    assert set(orders.sum(1)) == {-1, 1}
    assert abs(orders.mean(0)).max() < 0.2 and len(np.unique(orders, axis=0)) == 12


def test_the_gauge_is_right_as_often_as_it_says(rng):
    """Of people who answer as their camp does three times in four."""
    simulation, right = newcomer().simulation, []
    camps = simulation.world.camps
    placement, sides = Placement(simulation.state.known, camps), camps.items
    for camp in (RED, BLUE) * 200:
        items = rng.choice(200, 8, replace=False)
        agrees = (sides[items] == camp) ^ (rng.random(8) < 0.25)
        if placed := placement.place(items, np.where(agrees, 10.0, 1.0), 0)[1]:
            right.append(placed == camp)
    assert len(right) > 200 and np.mean(right) >= 0.9
