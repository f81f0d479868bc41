"""A map of where users and items stand."""

from dataclasses import dataclass

import numpy as np

from paris_tui.engine.arrays import Floats, Ints
from paris_tui.engine.model.factors import Model
from paris_tui.engine.recommenders.factorization import Nmf
from paris_tui.engine.run.play import Play

MOST_POINTS = 600


@dataclass(frozen=True)
class TasteMap:
    """Points are rows of (x, y). Red lies to the right."""

    users: Floats
    user_camps: Ints
    items: Floats
    item_camps: Ints
    you: Floats
    listed: Floats  # the current list, in order


class StandIn:
    """An NMF to draw the map from when the recommender has no factors. Keep it to save refits."""

    def __init__(self) -> None:
        self._nmf: Nmf | None = None
        self._learnt = 0  # how many of the user's ratings it has taken in

    def caught_up(self, play: Play) -> Model:
        known = play.simulation.state.known
        items, ratings = known.by_user.row(play.users.item())
        if self._nmf is None or self._nmf.known is not known:  # an undo brings another `known`
            self._nmf, self._learnt = Nmf(play.settings.rank), len(items)
            self._nmf.fit(known)
        for n in range(self._learnt, len(items)):
            self._nmf.learn(play.users, items[n : n + 1], ratings[n : n + 1])
        self._learnt = len(items)
        return self._nmf.model


def taste_map(play: Play, stand_in: StandIn | None = None) -> TasteMap:
    """The first two principal axes of the predicted ratings, from the factors alone."""
    state, camps = play.simulation.state, play.world.camps
    model = state.recommender.factor_model() or (stand_in or StandIn()).caught_up(play)
    p, q = model.p - model.users.centre, model.q - model.items.centre
    # With P = A·R and Q = B·S, the product P·Qᵀ has the singular values of the small R·Sᵀ.
    r, s = np.linalg.qr(p).R, np.linalg.qr(q).R
    left, values, right = np.linalg.svd(r @ s.T, full_matrices=False)
    first_two = np.eye(len(values), 2) / np.sqrt(values.max() + 1e-12)
    user_axes = s.T @ right.T @ first_two * len(p) ** 0.5
    item_axes = r.T @ left @ first_two * len(q) ** 0.5
    # An axis has no sign of its own: fix one, so that the map does not flip between ratings.
    guides = np.column_stack([state.camps if state.camps.any() else p.sum(1), p.sum(1)])
    signs = np.where((p @ user_axes * guides).sum(0) < 0, -1, 1)
    user_axes, item_axes = user_axes * signs, item_axes * signs
    you = model.vectors(play.users, state.dial[play.users])[0] - model.users.centre
    # An odd stride, because the generated world's camps alternate.
    users, items = (slice(None, None, len(each) // MOST_POINTS | 1) for each in (p, q))
    return TasteMap(
        users=p[users] @ user_axes,
        user_camps=state.camps[users],
        items=q[items] @ item_axes,
        item_camps=(camps.items if camps else np.zeros(len(q), np.int8))[items],
        you=you @ user_axes,
        listed=q[[play.item_at(n) for n in range(len(play.now.shown))]] @ item_axes,
    )
