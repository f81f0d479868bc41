"""Many people in one simulation."""

import numpy as np
import pytest

from paris_tui.engine.events import PASS, RATE, SIMULATED, Events
from paris_tui.engine.run.autoplay import choose
from paris_tui.engine.run.history import History
from paris_tui.engine.run.seat import CURVE, Seat
from paris_tui.engine.run.simulation import Simulation
from paris_tui.settings import Settings
from paris_tui.worlds import load_world
from tests.runs import assert_same, patchy, recorded


def simulation_of(**options):
    settings = Settings(user="new", **options)
    return Simulation(load_world(settings), settings)


def answer(seat, side, place=0):
    return seat.rate(place, 9 if seat.now.shown[place].camp == side else 2)


def test_two_hundred_people_among_a_crowd_each_have_their_own_figures(rng):
    simulation = simulation_of(recommender="bridge")
    crowd = simulation.start(np.arange(10), 0.0, SIMULATED)
    seats, dials, log = {}, {}, []
    for person in rng.permutation(np.arange(200).repeat(8)).tolist():
        if person not in seats:
            dials[person] = person % 5 / 5
            seats[person], events = Seat.join(simulation, f"p{person}", dials[person])
        else:
            held = seats[person].now.shown
            events = answer(seats[person], 1 - 2 * (person % 2), int(rng.integers(5)))
            assert events.at(-1, simulation.world).shown == held
        log.append(events)
        if len(log) % 100 == 0:
            items, ratings = choose(simulation, crowd, rng)
            crowd = simulation.answer(crowd, items, ratings.round(), SIMULATED)
    events = Events.join([*log, simulation.drain()])

    for person, seat in seats.items():
        now, own = seat.now, events.take((events.user == seat.users) & (events.event == RATE))
        assert (now.user, now.discovery, now.pool) == (f"p{person}", dials[person], 193)
        assert now.camp == 1 - 2 * (person % 2)
        assert now.ovhr_tk == pytest.approx(own.opposite()[own.camp != 0].mean())
        misses = own.shown_predicted[own.picked()] - own.rating
        assert now.mse_test == pytest.approx(np.mean(misses**2))
        assert not {each.item for each in now.shown} & {str(n + 1) for n in own.item}
    shares = [np.mean([seats[n].now.ovhr_tk for n in range(m, 200, 5)]) for m in range(5)]
    assert shares == pytest.approx([0, 0.2, 0.4, 0.6, 0.8], abs=0.1)

    again = simulation_of(recommender="bridge")
    History(events, simulation.world).redo_in(again)
    one, other = (each.state.recommender.factor_model() for each in (simulation, again))
    assert np.array_equal(one.p, other.p) and np.array_equal(one.q, other.q)
    for seat in list(seats.values())[::20]:
        seat.refresh()
        assert Seat(again, seat.users.item()).now.shown == seat.now.shown


@pytest.mark.parametrize("world", [None, recorded(*patchy())], ids=["generated", "recorded"])
def test_one_batch_can_mix_newcomers_with_the_crowd(world):
    simulation = Simulation(world or load_world(Settings()), Settings())
    users = np.array([simulation.join("a"), 20, simulation.join("b"), 21])
    together = simulation.start(users, 0.3, SIMULATED)
    for row, user in enumerate(users):
        assert together.items[row].tolist() == simulation.preview(user[None]).items[0].tolist()
    after = simulation.answer(together, together.items[:, 0], np.full(4, 8.0), SIMULATED)
    assert np.array_equal(after.left, together.left - 1)
    assert np.isnan(after.truth).all(1).tolist() == [True, False, True, False]


def test_forks_go_on_without_touching_each_other():
    def play(simulation, side, between=lambda: None):
        seat, log = Seat(simulation, 50), []
        for _ in range(12):
            log.append(answer(seat, side))
            between()
        return Events.join(log)

    def opened():
        simulation = simulation_of()
        Seat.join(simulation, "new")
        return simulation

    first = opened()
    other = Seat(first.fork(), 50)
    assert_same(play(first, 1, lambda: answer(other, -1)), play(opened(), 1))
    alone = opened()
    play(alone, -1)
    assert other.now == Seat(alone, 50).now


def test_a_pass_takes_one_item_out_of_the_pool_and_teaches_nothing():
    simulation = simulation_of()
    seat, _ = Seat.join(simulation, "new")
    before, count = [each.item for each in seat.now.shown], simulation.state.known.count
    events = seat.pass_on(2)
    assert (events.event[0], events.at(0, seat.world).item) == (PASS, before[2])
    assert events.answered()[0] and not events.picked().any()
    assert set(before) - {each.item for each in seat.now.shown} == {before[2]}
    assert (seat.now.pool, simulation.state.known.count) == (199, count)
    assert sum(seat.left_by_camp().values()) == 199


def test_people_can_join_a_world_with_no_crowd():
    world = recorded(np.empty((0, 8)))
    simulation = Simulation(world, Settings(user="new", recommender="random"))
    seats = [Seat.join(simulation, "same")[0] for _ in range(3)]
    assert list(simulation.world.users) == ["same", "same*", "same**"]
    for _ in range(8):
        for seat in seats:
            seat.rate(0, 10)
    assert simulation.state.known.count == 24 and not seats[0].now.shown


@pytest.mark.parametrize("recommender", ["paris", "nmf", "bridge", "popular+explore", "mmr"])
def test_the_curve_counts_what_the_dial_would_show(recommender):
    seat, _ = Seat.join(simulation_of(recommender=recommender, common=0.2, phi=0.9), "new")
    for _ in range(12):
        answer(seat, 1)
    shown = [[each.camp for each in seat.preview(at).shown].count(-1) for at in CURVE]
    assert seat.curve() == shown and (recommender == "nmf" or any(shown))
