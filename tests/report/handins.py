"""Sessions as students would hand them in."""

import numpy as np

from paris_tui.engine.run.play import Play
from paris_tui.recording.destination import Destination
from paris_tui.recording.saver import Saver
from paris_tui.settings import NEWCOMER, Settings
from paris_tui.worlds import load_world


def hand_in(path, like=None, lists=8, world=None, **options):
    """So many lists, then as many with the dial. A newcomer rates `like` some user."""
    user = {} if like is None else {"user": NEWCOMER}
    settings = Settings(**{"recommender": "bridge", **user, **options})
    world = world or load_world(settings)
    play, rng = Play(world, settings), np.random.default_rng(like)
    for discovery in (0, 0.4):
        play.turn(discovery)
        for _ in range(lists):
            if like is None:
                play.simulate()
                continue
            place = int(rng.integers(len(play.now.shown)))
            truth = world.truth.rows(np.array([like])).ratings[0]
            play.rate(place, round(world.scale.outward(float(truth[play.item_at(place)]))))
    saver = Saver(play, Destination(path))
    saver.start()
    saver.save()
    saver.close()
    return path
