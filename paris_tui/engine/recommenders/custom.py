"""Holds somebody's own recommender to the interface, so that a slip cannot pass as a result."""

import numpy as np

from paris_tui.engine.arrays import Floats, Ints
from paris_tui.engine.model.known import Known
from paris_tui.engine.recommenders.base import Offer, Recommender
from paris_tui.errors import ParisError


class Checked(Recommender):
    def __init__(self, inner: Recommender) -> None:
        self.inner = inner

    def fit(self, known: Known) -> None:
        self.inner.fit(known)

    def learn(self, users: Ints, items: Ints, ratings: Floats) -> None:
        self.inner.learn(users, items, ratings)

    def seen(self, users: Ints, lists: Ints, discovery: Floats) -> None:
        self.inner.seen(users, lists, discovery)

    def predict(self, users: Ints, items: Ints, discovery: Floats) -> Floats:
        predicted = np.asarray(self.inner.predict(users, items, discovery), float)
        shape = (len(users), items.shape[1])
        if predicted.shape not in (shape, items.shape) or not np.isfinite(predicted).all():
            raise self._broken("predict must return a finite number for each user and item")
        return np.broadcast_to(predicted, shape).copy()

    def rank(self, offer: Offer) -> Ints:
        columns = np.asarray(self.inner.rank(offer._replace(predicted=offer.predicted.copy())))
        rows, width = offer.predicted.shape
        if columns.shape == (rows, offer.k) and columns.dtype.kind == "i":
            on_offer = offer.predicted > -np.inf
            sizes = np.minimum(on_offer.sum(1), offer.k)
            owner, slot = np.nonzero(np.arange(offer.k) < sizes[:, None])
            listed = np.zeros_like(on_offer)
            listed[owner, columns[owner, slot] % width] = True
            if ((listed & on_offer).sum(1) == sizes).all():
                return np.asarray(columns % width)
        raise self._broken("rank must return k different columns on offer for each user")

    def _broken(self, rule: str) -> ParisError:
        return ParisError(f"{type(self.inner).__name__}.{rule}.")
