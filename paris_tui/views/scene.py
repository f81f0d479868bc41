"""All that one person sees at one moment. Play, replay and a room each make it from events."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import starmap
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from paris_tui.camps import is_opposite
from paris_tui.engine.arrays import Floats
from paris_tui.engine.events import KINDS, RATE, Events, Status, number
from paris_tui.engine.people.placement import PROBING
from paris_tui.engine.recommenders import uses_discovery
from paris_tui.text import plain
from paris_tui.views.explanation import Explanation
from paris_tui.views.reveal import Reveal
from paris_tui.views.taste_map import TasteMap
from paris_tui.views.world import WorldView

Act: TypeAlias = Literal["blind", "reveal", "dial"]  # of the tour

MOST_PAST = 240  # the answers that the charts reach back to, so that a frame's cost has a bound


class Item(NamedTuple):
    """One place of a list. In a blind scene it has only an id and a title."""

    id: str
    title: str
    camp: int = 0
    opposite: bool = False
    predicted: float | None = None
    phi: float | None = None


class Figures(NamedTuple):
    ovhr_tk: float | None = None
    ovhr_u: float | None = None
    mse_train: float | None = None
    mse_test: float | None = None
    opposite_share: float | None = None  # what chance would give


class Answered(NamedTuple):
    """A list that was answered, and the figures just after."""

    kind: str  # the event's
    item: int | None  # for `WorldView.title_of`
    rating: float | None
    discovery: float
    item_camp: int = 0
    camps: tuple[int, ...] = ()  # of the whole list
    camp: int = 0  # the person's, at the time
    figures: Figures = Figures()


@dataclass(frozen=True, kw_only=True)
class Scene:
    """Its text has no control characters, but is never markup."""

    world: WorldView
    who: str
    yourself: bool
    blind: bool
    recommender: str
    has_dial: bool
    discovery: float
    items: tuple[Item, ...]
    past: tuple[Answered, ...]  # the latest last
    lists: int  # how many have been answered in all
    rated: int

    # A blind scene has none of these.
    camp: int = 0
    opinion: float | None = None
    figures: Figures = field(default_factory=Figures)
    note: str = ""  # why the list is not what the dial asked for
    placing: bool = False  # whether the list was chosen to place a newcomer

    # The rest is for a front end to fill in, where it has a use for them.
    live: bool = True
    resumable: bool = False  # whether a replay can be taken over
    act: Act | None = None
    reveal: Reveal | None = None  # it stands in the place of everything else
    contested: bool = False  # whether lists come from the items that take a side alone
    cursor: int = -1  # a place in the list
    message: str = ""  # the answer to the last key, if it needs one
    happened: str = ""  # in a replay, what was done with this list
    typed: str | None = None  # a rating that is being typed
    simulated_rating: float | None = None  # of the item at the cursor
    curve: tuple[int, ...] = ()  # opposite items at each λ
    left: Mapping[int, int] = field(default_factory=dict)  # the items on offer, by camp
    unreachable: str = ""  # why no λ would show the other side
    lens: tuple[Item, ...] | Explanation | TasteMap | None = None  # compare, explain or map

    @property
    def opposite(self) -> int:
        return sum(each.opposite for each in self.items)


def scene_of(
    world: WorldView,
    now: Status,
    events: Events | None,
    *,
    who: str = "yourself",
    yourself: bool = True,
    blind: bool = False,
) -> Scene:
    """`events` are this person's own, so far."""
    rows = np.flatnonzero(events.answered()) if events else ()
    scene = Scene(
        world=replace(world, camps={}) if blind else world,
        who=who,
        yourself=yourself,
        blind=blind,
        recommender=plain(now.recommender),
        has_dial=uses_discovery(now.recommender),
        discovery=now.discovery,
        items=items_of(now, blind),
        past=_answers(events.take(rows[-MOST_PAST:]), blind) if events else (),
        lists=len(rows),
        rated=int(np.count_nonzero(events.event == RATE)) if events else 0,
    )
    if blind:
        return scene
    return replace(
        scene,
        camp=now.camp,
        opinion=now.opinion,
        figures=Figures(*(getattr(now, name) for name in Figures._fields)),
        note=plain(now.note or ""),
        placing=now.note == PROBING,
    )


def items_of(now: Status, blind: bool = False) -> tuple[Item, ...]:
    if blind:
        return tuple(Item(each.item, each.title) for each in now.shown)
    return tuple(
        Item(
            each.item,
            each.title,
            each.camp,
            is_opposite(each.camp, now.camp),
            number(each.predicted),
            each.phi,
        )
        for each in now.shown
    )


def _numbers(values: Floats) -> list[Any]:
    """`number`, for a whole array at once."""
    return list(np.where(np.isfinite(values), values.astype(object), np.array(None)).tolist())


def _answers(events: Events, blind: bool) -> tuple[Answered, ...]:
    columns: list[Iterable[Any]] = [
        [KINDS[kind] for kind in events.event.tolist()],
        [item if item >= 0 else None for item in events.item.tolist()],
        _numbers(events.rating),
        events.discovery.tolist(),
    ]
    if not blind:
        lengths = (events.shown >= 0).sum(1).tolist()
        figures = _numbers(np.array([getattr(events, name) for name in Figures._fields]))
        columns += [
            (events.shown_camp * events.picked()).sum(1).tolist(),
            [tuple(row[:n]) for row, n in zip(events.shown_camp.tolist(), lengths, strict=True)],
            events.camp.tolist(),
            map(Figures, *figures),
        ]
    return tuple(starmap(Answered, zip(*columns, strict=True)))
