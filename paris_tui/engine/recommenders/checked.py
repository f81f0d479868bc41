"""Holds somebody's own code to the interface, so that a slip cannot pass as a result."""

import numpy as np

from paris_tui.engine.arrays import Floats, Ints
from paris_tui.engine.recommenders.base import Offer, Recommender
from paris_tui.engine.recommenders.pair import Pair
from paris_tui.errors import ParisError


class CheckedPair(Pair):
    def predict(self, users: Ints, items: Ints, discovery: Floats) -> Floats:
        predicted = np.asarray(super().predict(users, items, discovery), float)
        shape = (len(users), items.shape[1])
        if predicted.shape not in (shape, items.shape) or not np.isfinite(predicted).all():
            raise _broken(self.scorer, "predict must return a finite number for each user and item")
        return np.broadcast_to(predicted, shape).copy()

    def rank(self, offer: Offer) -> Ints:
        spare = offer._replace(predicted=offer.predicted.copy())
        if self.dial is None and isinstance(self.scorer, Recommender):
            columns = np.asarray(self.scorer.rank(spare))
        else:
            columns = np.asarray(super().rank(spare))
        (rows, width), on_offer = offer.predicted.shape, offer.predicted > -np.inf
        if width < offer.k and columns.shape == (rows, width):  # there are no k to give
            columns = np.pad(columns, ((0, 0), (0, offer.k - width)))
        if columns.shape == (rows, offer.k) and columns.dtype.kind == "i":
            sizes = np.minimum(on_offer.sum(1), offer.k)
            real = np.arange(offer.k) < sizes[:, None]
            chosen = columns[real]
            if ((chosen >= 0) & (chosen < width)).all():
                listed = np.zeros_like(on_offer)
                listed[real.nonzero()[0], chosen] = True
                if ((listed & on_offer).sum(1) == sizes).all():
                    return np.where(real, columns, 0)
        raise _broken(
            self.components[-1],
            f"rank must return k different columns on offer, from 0 to {width - 1}, for each user",
        )


def _broken(component: object, rule: str) -> ParisError:
    return ParisError(f"{type(component).__name__}.{rule}.")
