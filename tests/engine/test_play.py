import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paris_tui.engine.events import RATE
from paris_tui.engine.model.objective import depolarize
from paris_tui.engine.people.placement import PROBING
from paris_tui.engine.recommenders import BUILT_IN
from paris_tui.engine.run.history import History
from paris_tui.engine.run.play import Play
from paris_tui.engine.scale import Scale
from paris_tui.errors import ParisError
from paris_tui.recording.destination import Destination
from paris_tui.recording.reader import Session
from paris_tui.recording.writer import Writer
from paris_tui.settings import Settings
from paris_tui.views.explanation import explain
from paris_tui.views.taste_map import taste_map
from paris_tui.worlds import load_world
from tests.runs import assert_same, patchy, recorded, run


def new_play(**options):
    settings = Settings(**options)
    return Play(load_world(settings), settings)


def view(play):
    return play.now


def opposite(play):
    return sum(each.camp == -play.now.camp for each in play.now.shown)


def test_the_bubble_forms_and_the_dial_breaks_it():
    play = new_play()
    for _ in range(3):
        assert opposite(play) == 0
        play.rate(0)
    before, curve = play.now.shown, play.curve()
    for n, count in enumerate(curve):
        play.turn(n / 20)
        assert opposite(play) == count
    play.turn(0)
    assert play.now.shown == before and play.now.ovhr_tk == 0
    play.turn(1)
    for _ in range(20):
        assert opposite(play) >= 2
        play.rate(0)


def test_play_is_scenario_b():
    _, events = run(scenario="b", user="4", discovery=0.9)
    play = new_play(user="4", discovery=0.9)
    for row in range(1, events.size):
        play.rate(events.picked()[row].argmax())
    assert_same(play.events, events, ("time", "actor"), tolerance=1e-7)


def test_a_newcomer_is_placed_before_ovhr_counts():
    play = new_play(user="new", discovery=1)
    misses = []
    while not play.now.camp:
        assert (play.now.note, play.now.ovhr_tk, play.now.shown[0].truth) == (PROBING, None, None)
        rating = 9 if play.now.shown[0].camp == -1 else 2
        misses.append((play.now.shown[0].predicted - rating) ** 2)
        play.rate(0, rating)
    assert (play.now.camp, play.now.note, play.now.ovhr_tk) == (-1, None, None)
    assert len(misses) == 3 and play.now.mse_test == pytest.approx(np.mean(misses))
    share = opposite(play) / 5
    play.skip()
    assert (play.now.ovhr_tk, play.now.ovhr_u) == (share, None)
    with pytest.raises(ParisError, match="your own rating"):
        play.rate(0)


def test_on_real_ratings_you_are_new_and_the_whole_record_is_known():
    matrix, camps = patchy()
    play = Play(recorded(matrix, camps), Settings())
    assert play.is_newcomer and play.simulation.state.known.count == (~np.isnan(matrix)).sum()


def test_explain_gives_equation_1s_numbers():
    play = new_play(discovery=0.9)
    told, known = explain(play, 2), play.simulation.state.known
    assert (told.predicted, told.phi) == pytest.approx(
        (play.now.shown[2].predicted, play.now.shown[2].phi)
    )
    assert told.predicted_without_dial < 4.5 < told.predicted
    assert max(told.ratings[1]) <= 4.5 and min(told.ratings[-1]) >= 6.5
    item, most = play.world.titles.index(told.moved[0].title), told.moved[0]
    expected = depolarize(most.rating, 0.9, known.mean, known.gap[item], known.phi[item], 5.5)
    assert most.depolarized == pytest.approx(expected)


@pytest.mark.parametrize(
    "options", [{}, {"rank": 1, "gap": 8}, {"recommender": "popular"}], ids=str
)
def test_the_map_has_two_axes_and_puts_red_on_the_right(options):
    drawn = taste_map(new_play(**options))
    assert (drawn.users.shape, drawn.items.shape, drawn.listed.shape) == ((50, 2), (200, 2), (5, 2))
    if "rank" not in options:
        assert (np.sign(drawn.users[:, 0]) == drawn.user_camps).all() and drawn.you[0] > 0
        assert (np.sign(drawn.items[:, 0]) == drawn.item_camps).all()


@pytest.mark.parametrize(
    "options", [{"order": "round", "choice": "taste", "drift": 0.1}, {"scenario": "b"}, {}]
)
def test_taking_over_an_autoplay_meets_the_list_that_came_next(options):
    settings = Settings(discovery=0.85, n_users=10, steps=8, **options)
    world = load_world(settings)
    _, events = run(world, discovery=0.85, n_users=10, steps=8, **options)
    rows = np.flatnonzero(events.user == 6)
    play = Play(world, settings, History.up_to(events, world, int(rows[4])))
    assert [each.item for each in play.now.shown] == [world.items[n] for n in events.shown[rows[5]]]
    assert (play.now.user, play.now.ovhr_tk) == ("7", events.ovhr_tk[rows[4]])


def test_a_history_that_cannot_have_happened_is_refused():
    play = new_play()
    play.rate(0)
    twice = play.events.take([0, 1, 1])
    with pytest.raises(ParisError, match="do not fit"):
        Play(play.world, play.settings, History.up_to(twice, play.world))
    with pytest.raises(ParisError, match="--at must be from 0 to 1"):
        History.up_to(play.events, play.world, 2)


def test_undo_goes_all_the_way_back_past_dropped_checkpoints():
    play, views = new_play(recommender="bridge", discovery=0.3, n_items=300), []
    for _ in range(170):
        views.append(view(play))
        play.simulate()
    while views:
        assert play.undo() and view(play) == views.pop()
    assert not play.undo()


ACTIONS = st.one_of(
    st.tuples(st.just("rate"), st.integers(0, 4), st.floats(0, 1)),
    st.tuples(st.just("pass_on"), st.just(0)),
    st.tuples(st.just("turn"), st.floats(0, 1)),
    st.tuples(st.just("switch"), st.sampled_from(list(BUILT_IN))),
    st.tuples(st.sampled_from(["skip", "undo", "undo"])),
)


@given(
    st.lists(ACTIONS, min_size=10, max_size=40),
    st.sampled_from(["new", "u0", "u5", "u11"]),
    st.sampled_from(["fast", "fast", "fast", "sgd"]),
)
def test_any_sequence_of_actions(tmp_path_factory, actions, user, solver):
    world = recorded(*patchy(n_users=12, n_items=40), Scale(0, 5))
    play = Play(world, Settings(user=user, solver=solver))
    views = [view(play)]
    for name, *arguments in actions:
        if name in ("rate", "pass_on") and not play.now.shown:
            continue
        if name == "rate":
            arguments = arguments[0] % len(play.now.shown), 5 * arguments[1]
        getattr(play, name)(*arguments)
        del views[play.events.size :]
        views += [view(play)] * (play.events.size - len(views))
        assert view(play) == views[-1]  # which, after an undo, is what was shown before
        state, now = play.simulation.state, play.now
        rated = {world.items[n] for n in state.known.by_user.row(play.users.item())[0]}
        assert len({each.item for each in now.shown} - rated) == len(now.shown) == min(5, now.pool)
        assert all(0 <= (each or 0) <= 1 for each in (now.ovhr_u, now.ovhr_tk))
        assert all(0 <= (each or 0) <= 25 + 1e-9 for each in (now.mse_train, now.mse_test))
        if model := state.recommender.factor_model():
            least = -np.inf if now.recommender == "mf" else 0
            assert all(np.isfinite(f).all() and f.min() >= least for f in (model.p, model.q))

    destination = Destination(tmp_path_factory.mktemp("play") / "s.parquet")
    with destination, Writer(play.world, play.settings, "play").recording(destination) as recording:
        recording.add(play.events)
    session = Session(destination.path)
    events, header = session.events(), session.header
    for row in range(play.events.size):
        assert events.at(row, header) == play.events.at(row, play.world)
    assert session.summary()["steps"] == (play.events.event == RATE).sum()
    assert view(Play(world, header.settings, History.up_to(events, header))) == view(play)
