"""Somebody in a room."""

from dataclasses import dataclass, field
from typing import Any

from paris_tui.engine.run.seat import Seat
from paris_tui.web.database import as_row
from paris_tui.web.limits import SEAT_BURST, SEAT_RATE, Allowance
from paris_tui.web.sheets import SheetRow
from paris_tui.web.study import Study

BLIND, REVEAL, DIAL = "blind", "reveal", "dial"  # a class's acts
FEED, FINISHED = "feed", "finished"  # a study's, with the questions before and after


def seat_name(number: int) -> str:
    """The user's id in every file."""
    return f"seat {number}"


@dataclass(kw_only=True)
class Person:
    number: int
    key: str  # their ticket's
    simulated: bool
    condition: int
    act: str
    sequence: int = 0  # how many of their forms were taken
    lists: int = 0  # how many they have answered
    ready: bool = False  # for the reveal
    answers: dict[str, dict[str, str]] = field(default_factory=dict)  # by when, then by question

    seat: Seat
    allowance: Allowance = field(default_factory=lambda: Allowance(SEAT_RATE, SEAT_BURST))

    @property
    def name(self) -> str:
        return seat_name(self.number)

    @property
    def tag(self) -> str:
        """In each of their forms, so that a page left open cannot act for the next seat."""
        return self.key[:8]

    @property
    def user(self) -> int:
        """Their number in their own condition's model."""
        return int(self.seat.users[0])

    def stored(self) -> dict[str, Any]:
        """With the list that they hold, since the model will have moved on."""
        kept = {name: v for name, v in vars(self).items() if name not in ("seat", "allowance")}
        return kept | {"seat": as_row(self.seat.lists)}

    def answer_rows(self, study: Study, when: str) -> list[SheetRow]:
        about = self.name, study.conditions[self.condition].name, str(self.simulated).lower()
        return [(*about, name, when, answer) for name, answer in self.answers[when].items()]
