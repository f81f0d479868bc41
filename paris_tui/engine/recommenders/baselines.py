"""Scorers that know nothing of the user. Both predict an item's mean rating."""

import numpy as np

from paris_tui.engine.arrays import Floats, Ints, scatter
from paris_tui.engine.model.known import Known
from paris_tui.engine.recommenders.base import Offer, Scorer


def shuffled(offer: Offer, known: Known) -> Floats:
    """Random scores for the items on offer, which change only when the user rates."""
    users = offer.users[:, None]
    scores = scatter(known.seed, users, known.by_user.counts[users], offer.items)
    return np.where(offer.predicted > -np.inf, scores, -np.inf)


class _ItemMeans(Scorer):
    uses_phi = lists_by_prediction = False

    def fit(self, known: Known) -> None:
        self.known = known
        self.sums = np.full(known.n_items, known.mean)  # as if each had one average rating
        self.likes = np.zeros(known.n_items)
        self.learn(*known.ratings())

    def add_users(self, known: Known) -> None:
        """It keeps nothing about users."""

    def learn(self, users: Ints, items: Ints, ratings: Floats) -> None:
        np.add.at(self.sums, items, ratings)
        np.add.at(self.likes, items[ratings >= self.known.like], 1.0)

    def predict(self, users: Ints, items: Ints, discovery: Floats) -> Floats:
        means = self.sums[items] / (self.known.by_item.counts[items] + 1)
        return np.broadcast_to(means, (len(users), items.shape[1])).copy()


class Popular(_ItemMeans):
    """Lists the items with the most known likes; the mean rating breaks ties."""

    about = "shows everyone the most liked items, and has no dial"

    def listing_scores(self, offer: Offer) -> Floats:
        return self.likes[offer.items] + offer.predicted / 100


class Random(_ItemMeans):
    """Lists unrated items at random."""

    about = "shows anything at all, and has no dial"

    def listing_scores(self, offer: Offer) -> Floats:
        return shuffled(offer, self.known)
