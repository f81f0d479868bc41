"""A study: its conditions, its questions, and who gets which."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from paris_tui.engine.arrays import generator
from paris_tui.engine.recommenders import uses_discovery
from paris_tui.engine.world import World
from paris_tui.settings import Settings

HIDDEN, LOCKED, FREE = "hidden", "locked", "free"
CONDITION_KEYS = ("name", "recommender", "lambda", "dial", "labels")


@dataclass(frozen=True)
class Condition:
    name: str
    settings: Settings
    dial: str
    labels: bool

    def described(self) -> dict[str, Any]:
        """As the file would give it in full."""
        values = self.name, self.settings.recommender, self.settings.discovery
        return dict(zip(CONDITION_KEYS, (*values, self.dial, self.labels), strict=True))


@dataclass(frozen=True)
class Question:
    name: str
    text: str
    when: tuple[str, ...]
    choices: tuple[str, ...]  # for a scale, its numbers
    is_scale: bool
    ends: tuple[str, ...]  # words for a scale's two ends, if any
    optional: bool


@dataclass(frozen=True)
class Study:
    source: str
    title: str
    consent: str
    lists: int
    full_scale: bool
    finish_url: str | None
    conditions: tuple[Condition, ...]
    questions: tuple[Question, ...]

    def asked(self, when: str) -> list[Question]:
        return [each for each in self.questions if when in each.when]

    def doubts(self, world: World) -> Iterator[str]:
        """What may be meant, as a sham dial is, but is more often a mistake."""
        for each in self.conditions:
            recommender, dialled = each.settings.recommender, each.settings.discovery > 0
            if (dialled or each.dial != HIDDEN) and not uses_discovery(recommender):
                yield f"Check {each.name}: {recommender} has no dial, so λ will change nothing."
        if not world.camps:
            yield "Check the world: it has no camps, so nothing in it is an opposite view."

    def assign(self, earlier: int) -> int:
        """The condition of whoever consents after so many others: seeded permuted blocks."""
        block, place = divmod(earlier, len(self.conditions))
        rng = generator(self.conditions[0].settings.seed, "conditions", block)
        return int(rng.permutation(len(self.conditions))[place])
