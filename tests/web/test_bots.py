from collections import Counter

from paris_tui.engine.events import RATE, SIMULATED
from paris_tui.views.tour import MOST_ANSWERS
from paris_tui.web.bots import run_bots
from tests.web.hosting import Hosted


async def test_bots_go_through_every_act_marked_as_simulated_and_stop():
    with Hosted() as hosted:
        room = hosted.room
        await run_bots(hosted.url, 6, room.world, seed=0, pace=0)
        events = room.events[0].since(0)
    assert [(each.simulated, each.act) for each in room.people.values()] == [(True, "dial")] * 6
    assert (events.actor == SIMULATED).all()
    with_dial = events.take((events.event == RATE) & (events.discovery > 0))
    assert list(Counter(with_dial.user.tolist()).values()) == [MOST_ANSWERS] * 6
    # In the generated world people like their own side's items and no others.
    own = (with_dial.shown_camp * with_dial.picked()).sum(1) == with_dial.camp
    assert (room.world.scale.liked(with_dial.rating) == own).all()
