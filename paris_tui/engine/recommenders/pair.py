"""Joins any scorer to any dial."""

import numpy as np

from paris_tui.engine.arrays import BLOCK_CELLS, Floats, Ints, top
from paris_tui.engine.model.factors import Model
from paris_tui.engine.model.known import Known
from paris_tui.engine.recommenders.base import Component, Dial, Offer, Recommender, Scorer
from paris_tui.engine.scale import HIGH, LOW


class Pair(Recommender):
    """With no dial, it gives the scorer's own list."""

    def __init__(self, scorer: Scorer, dial: Dial | None = None) -> None:
        self.scorer, self.dial = scorer, dial
        self.components: list[Component] = [scorer, dial] if dial else [scorer]
        self.about = self.components[-1].about
        self.uses_discovery = any(each.uses_discovery for each in self.components)
        self.uses_phi = any(each.uses_phi for each in self.components)
        self.predicts_ratings = scorer.predicts_ratings

    def fit(self, known: Known) -> None:
        for each in self.components:
            each.fit(known)

    def learn(self, users: Ints, items: Ints, ratings: Floats) -> None:
        for each in self.components:
            each.learn(users, items, ratings)

    def seen(self, users: Ints, lists: Ints, discovery: Floats) -> None:
        for each in self.components:
            each.seen(users, lists, discovery)

    def add_users(self, known: Known) -> None:
        for each in self.components:
            each.add_users(known)

    def predict(self, users: Ints, items: Ints, discovery: Floats) -> Floats:
        return self.scorer.predict(users, items, discovery)

    def factor_model(self) -> Model | None:
        return self.scorer.factor_model()

    def rank(self, offer: Offer) -> Ints:
        scorer = self.scorer
        if self.dial is None:
            return top(scorer.listing_scores(offer), offer.k)
        if not (scorer.predicts_ratings and scorer.lists_by_prediction):
            offer = offer._replace(predicted=as_ratings(scorer.listing_scores(offer)))
        return self.dial.rank(offer)

    def lists_along(self, user: Ints, pool: Ints, discoveries: Floats, k: int) -> Ints:
        """One user's list at each λ, from these items. It predicts only as often as it must."""
        items, lists = pool[None], []
        steady = None if self.scorer.uses_discovery else self.predict(user, items, discoveries[:1])
        at_once = max(BLOCK_CELLS // len(pool), 1)
        for start in range(0, len(discoveries), at_once):
            some = discoveries[start : start + at_once]
            users = user.repeat(len(some))
            predicted = (
                self.predict(users, items, some) if steady is None else steady.repeat(len(some), 0)
            )
            lists.append(self.rank(Offer(users, items, predicted, some, k, {}))[:, : len(pool)])
        listed: Ints = pool[np.concatenate(lists)]
        return listed


def as_ratings(scores: Floats) -> Floats:
    """Stretch each row onto 1..10, since dials weigh scores in rating points."""
    on_offer = scores > -np.inf
    least = np.min(scores, 1, initial=np.finfo(float).max, where=on_offer, keepdims=True)
    above = scores - least
    span = above.max(1, keepdims=True)
    stretched: Floats = LOW + (HIGH - LOW) * above / np.where(span > 0, span, 1)
    return stretched
