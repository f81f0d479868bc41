"""Real participants, left out of the data, come back as newcomers and vote as they did.

Each answers the first item of every list, passing if they never voted on it, until the lists are
the recommender's. Then they turn the dial to 1. Half are from each camp, where it has so many.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from paris_tui.camps import BLUE, RED
from paris_tui.engine.people.camps import find_camps, given_users
from paris_tui.engine.people.placement import PROBING, SURE
from paris_tui.engine.run.seat import Seat
from paris_tui.engine.run.simulation import Simulation
from paris_tui.engine.truth import RecordedTruth
from paris_tui.settings import NEWCOMER, Settings
from paris_tui.worlds import load_world
from tests.support import DATA

WORLDS = {
    "Bowling Green": "polis/american-assembly.bowling-green",
    "The land bank": "polis/ssis.land-bank-farmland.2rumnecbeh.2021-08-01",
    "UberX": "polis/vtaiwan.uberx",
    "The Senate": "voteview/S114_votes.csv",
}
PARTICIPANTS = 50
LEAST_VOTES = 7  # as Polis asks of those whom it puts in a group


class Outcome(NamedTuple):
    camp: int  # in the whole data
    placed: int
    opposite: int  # items at λ 1
    sure: list[bool]  # for each time that the gauge said 90% or more: whether it was right


def without(world, users):
    """The world that the others make, with its camps found anew and coloured as before."""
    truth, n_items, like = world.truth, len(world.items), world.scale.like
    stay = np.setdiff1d(np.arange(len(world.users)), users)
    kept = np.isin(truth.users, stay)
    rest = RecordedTruth(
        stay.searchsorted(truth.users[kept]),
        truth.items[kept],
        truth.ratings[kept],
        len(stay),
        n_items,
    )
    camps = find_camps(rest, n_items, like)[0]
    if camps.users @ world.camps.users[stay].astype(int) < 0:
        camps = given_users(rest, n_items, like, -camps.users)
    ids = [world.users[user] for user in stay]
    return replace(world, users=ids, user_names=None, groups=None, truth=rest, camps=camps)


def come_back(simulation, votes, camp):
    seat, sure = Seat.join(simulation, NEWCOMER)[0], []
    while seat.now.shown and seat.now.note == PROBING:
        if (vote := votes.get(seat.item_at(0))) is None:
            seat.pass_on(0)
            continue
        seat.rate(0, seat.world.scale.outward(vote))
        if abs(seat.now.opinion) >= 2 * SURE - 1:
            sure.append(seat.now.opinion * camp > 0)
    seat.turn(1)
    return Outcome(camp, seat.now.camp, sum(item.camp == -camp for item in seat.now.shown), sure)


def outcomes(world, seed=0, least_votes=LEAST_VOTES):
    rng, able = np.random.default_rng(seed), world.truth.counts >= least_votes
    members = [
        rng.permutation(np.flatnonzero(able & (world.camps.users == c))) for c in (RED, BLUE)
    ]
    # A camp must keep enough members to be found again.
    chosen = np.concatenate(
        [each[: min(PARTICIPANTS // 2, len(each) * 3 // 5)] for each in members]
    )
    settings = Settings(world=world.address, user=NEWCOMER, scenario="b", recommender="bridge")
    simulation = Simulation(without(world, chosen), settings)
    for user in chosen:
        _, items, ratings = world.truth.flat(np.array([user]))
        votes = dict(zip(items.tolist(), ratings.tolist(), strict=True))
        yield come_back(simulation.fork(), votes, world.camps.users[user])


def run():
    for name, path in WORLDS.items() if DATA.is_dir() else ():
        found = list(outcomes(load_world(Settings(world=DATA / path))))
        reached = np.mean([each.opposite >= 2 for each in found])
        yield (f"{name}: two opposite items or more at λ 1", 100 * reached, None, "%")
        right = np.mean([right for each in found for right in each.sure])
        yield ("… a gauge at 90% or more is right", 100 * right, None, "%")
