from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from paris_tui import ParisError
from paris_tui.engine.events import PERSON, SIMULATED, Events
from paris_tui.engine.run.seat import Seat
from paris_tui.engine.run.simulation import Simulation
from paris_tui.recording.destination import Destination
from paris_tui.recording.reader import Session
from paris_tui.recording.resume import resumed_settings
from paris_tui.recording.room import ModelEvents, save_room
from paris_tui.settings import Settings
from paris_tui.worlds import load_world

SETTINGS = Settings(user="new", n_users=12, n_items=60)
CONDITIONS = [{"name": "control", "labels": False}, {"name": "dial", "labels": True}]


def save(parts):
    with Destination(Path("room.parquet"), force=True) as destination:
        return save_room(destination, SETTINGS, parts, CONDITIONS)


@pytest.fixture
def parts():
    """Four seats take turns in two models. The last is a bot."""
    models = [Simulation(load_world(SETTINGS), SETTINGS) for _ in CONDITIONS]
    logs, seats = [[], []], []
    for n in range(4):
        actor = SIMULATED if n == 3 else PERSON
        seat, events = Seat.join(models[n % 2], f"seat {n + 1}", actor=actor)
        seats.append(seat)
        logs[n % 2].append(events)
    for turn in range(3):
        for n, seat in enumerate(seats):
            logs[n % 2].append(seat.rate(0, n + 1) if turn else seat.pass_on(0))
    return [
        ModelEvents(condition["name"], model.world, Events.join(log))
        for condition, model, log in zip(CONDITIONS, models, logs, strict=True)
    ]


def test_each_conditions_seats_are_the_users_of_one_session(parts):
    assert save(parts)
    events, session = pd.read_parquet("room.parquet"), Session(Path("room.parquet"))
    assert events.user.tolist() == ["seat 1", "seat 2", "seat 3", "seat 4"] * 4
    assert events.condition.tolist() == ["control", "dial"] * 8
    assert events.run.tolist() == [0, 1] * 8 and events.batch.tolist() == list(range(16))
    assert events.rating.dropna().tolist() == [1, 2, 3, 4] * 2
    assert set(events.user[events.actor == "simulated"]) == {"seat 4"}
    assert (session.header.kind, session.header.conditions) == ("room", CONDITIONS)
    assert (session.summary()["users"], session.summary()["steps"]) == (4, 8)
    with pytest.raises(ParisError, match="paris host --resume"):
        resumed_settings(session.header, {})


def test_a_seat_that_was_taken_out_is_nowhere_in_the_file(parts):
    first = parts[0].events
    parts[0] = parts[0]._replace(events=first.take(first.user != first.user[0]))
    save(parts)
    assert Session(Path("room.parquet")).events().size == 12
    assert b"seat 1" not in Path("room.parquet").read_bytes()
    assert not save([part._replace(events=None) for part in parts])
    assert not Path("room.parquet").exists()


def test_a_clock_that_goes_back_reorders_nobody(parts):
    events = parts[0].events
    save([parts[0]._replace(events=events._replace(time=events.time[::-1])), parts[1]])
    saved = Session(Path("room.parquet")).events()
    np.testing.assert_array_equal(saved.event[saved.run == 0], events.event)


def test_the_export_has_conditions_and_passes(parts, command):
    save(parts)
    command("export", "room.parquet", "--out", "room.csv")
    rows = pd.read_csv("room.csv")
    assert rows.condition.tolist() == ["control", "dial"] * 8 and rows.placing.all()
    passes = rows[rows.event == "pass"]
    assert len(passes) == 4 and passes.rating.isna().all()
    assert (passes.title == passes.shown_1_title).all()
    assert (passes.item_camp == passes.shown_1_camp).all()
