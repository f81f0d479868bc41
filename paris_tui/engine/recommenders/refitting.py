"""Dials that work from a model of all the known ratings, which one more rating barely moves."""

from abc import abstractmethod

from paris_tui.engine.arrays import Floats, Ints
from paris_tui.engine.model.known import Known
from paris_tui.engine.recommenders.base import Dial

GROWTH = 1.1  # of the known ratings between fits, so that all the fits cost 11 times the last


class Refitting(Dial):
    uses_phi = False

    @abstractmethod
    def refit(self) -> None:
        """From `self.known` as it stands."""

    def fit(self, known: Known) -> None:
        self.known = known
        self._refit()

    def learn(self, users: Ints, items: Ints, ratings: Floats) -> None:
        if self.known.count > self._refit_after:
            self._refit()

    def add_users(self, known: Known) -> None:
        """Someone with no ratings changes no fit."""

    def _refit(self) -> None:
        self.refit()
        self._refit_after = GROWTH * self.known.count
