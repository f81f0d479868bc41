"""The reveal: what happened to one person's lists, and what they never saw."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from operator import attrgetter
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from paris_tui.camps import BLUE, RED, is_opposite
from paris_tui.engine.arrays import Bools
from paris_tui.engine.events import RATE, SKIP, Events, Status
from paris_tui.engine.people.placement import LEAST_RATINGS
from paris_tui.engine.recommenders import BUILT_IN, uses_discovery
from paris_tui.text import counted
from paris_tui.views.words import A_LEANING, percent
from paris_tui.views.world import WorldView

Origin: TypeAlias = Literal["placing", "recommender", "dial"]

DEFINING, NEVER_SHOWN = 3, 5
MOST_LISTS = 60  # that are kept to be drawn; the words count them all
A_BUBBLE = 3  # lists in a row with nothing from the other side
SHUT_OUT = 0.25  # of what chance would give: with less, a side is as good as shut out

CAPTIONS: dict[Origin, tuple[str, ...]] = {  # in full, and then for less and less room
    "placing": ("chosen to place you", "to place you", "placing"),
    "recommender": ("chosen for you by the recommender", "chosen for you", "for you"),
    "dial": ("with the dial turned up", "with the dial", "dial"),
}


class Place(NamedTuple):
    title: str
    camp: int
    answer: Literal["liked", "disliked", "passed", ""]


class PastList(NamedTuple):
    origin: Origin
    places: tuple[Place, ...]


class Quotes(NamedTuple):
    camp: int
    heading: str
    remark: str
    titles: tuple[str, ...]


class Exposure(NamedTuple):
    """How much of some lists came from the other side."""

    lists: int
    share: float | None


@dataclass(frozen=True, kw_only=True)
class Reveal:
    """In its sentences a camp is written as `WorldView.label_of` gives it."""

    headline: str
    story: str
    bubble: bool
    camp: int  # the person's
    other: int  # the other side; for someone in neither camp, the one that they saw less of
    lists: tuple[PastList, ...]  # the latest last
    stands_for: tuple[Quotes, ...]  # each camp's defining statements, the person's own first
    never_shown: Quotes | None
    without_dial: Exposure
    with_dial: Exposure


def by_origin(lists: Sequence[PastList]) -> list[tuple[Origin, list[PastList]]]:
    """Runs of lists that were chosen in the same way, each to go under one of CAPTIONS."""
    return [(origin, list(run)) for origin, run in groupby(lists, attrgetter("origin"))]


def captions(origin: Origin, lists: int) -> list[str]:
    """For a run of lists side by side, the longest first. A count tells that each column is one."""
    full, short, least = CAPTIONS[origin]
    counting = counted(lists, "list")
    return [f"{counting} {full}", f"{counting} {short}", short, least]


def reveal_of(
    world: WorldView, now: Status, events: Events, *, yourself: bool = True, seen: bool = False
) -> Reveal:
    """`events` are this person's own. `seen` says that they have seen the list in `now` too."""
    answered = events.take(events.answered())
    recommended = answered.take(~answered.placing & (answered.camp == now.camp))
    dialled = _dialled(recommended)
    plain = recommended.take(~dialled)
    camp = now.camp
    other = -camp or (BLUE if (plain if plain.size else answered).shown_camp.sum() >= 0 else RED)
    if not world.camps:
        bubble, headline, story = False, "There are no two sides here.", world.no_camps
    elif not camp:
        bubble, headline, story = _without_a_side(world, answered, plain, other)
    else:
        bubble, headline, story = _with_a_side(world, answered, plain, camp)
        if not bubble:  # or the headline names the side
            first = " first" * ((now.opinion or 0) * camp < A_LEANING)
            side = f"Your{first} answers put you with" if yourself else "This user is with"
            story = f"{side} {world.label_of(camp)}. {story}"
    # A session of format 1 holds no camp's statements.
    sides = [each for each in (-other, other) if world.camps and len(world.camps[each].statements)]
    return Reveal(
        headline=headline,
        story=story,
        bubble=bubble,
        camp=camp,
        other=other,
        lists=_past_lists(world, answered.take(slice(-MOST_LISTS, None))),
        stands_for=tuple(_stands_for(world, each, camp) for each in sides),
        never_shown=_never_shown(world, other, now if seen else None, events)
        if other in sides
        else None,
        without_dial=_exposure(plain, other),
        with_dial=_exposure(recommended.take(dialled), other),
    )


def _exposure(lists: Events, camp: int) -> Exposure:
    places = np.count_nonzero(lists.shown >= 0)
    share = float(np.count_nonzero(lists.shown_camp == camp) / places) if places else None
    return Exposure(lists.size, share)


def _with_a_side(
    world: WorldView, answered: Events, plain: Events, camp: int
) -> tuple[bool, str, str]:
    """Whether a bubble formed, judged only on the lists that the recommender chose unaided."""
    share, other = _exposure(plain, -camp).share, world.label_of(-camp)
    if share is None:
        if _dialled(answered).any():
            return False, "No bubble could form.", "The dial was turned up before one could."
        return (
            False,
            "It is too soon to tell.",
            "The recommender has not chosen a list for you yet.",
        )
    earlier = (~answered.placing & (answered.camp != camp)).any()  # those lists are not counted
    chose = "Once that was your side, the recommender" if earlier else "The recommender"
    chose += f" chose {counted(plain.size, 'list')} for you"
    if not plain.shown_camp.any():
        return False, "No bubble formed.", f"{chose}, and nothing in them takes a side."
    chance = np.nan_to_num(plain.opposite_share[0])
    if not share and not chance:
        return False, "No bubble formed.", f"Nothing from {other} was left to keep from you."
    inside = f"You were in the {world.label_of(camp)} bubble."
    if not share:
        return True, inside, f"{chose}, with nothing from {other}."
    if share <= SHUT_OUT * chance:
        little = f"only {percent(share)} from {other}, where chance would give {percent(chance)}"
        return True, inside, f"{chose}, with {little}."
    closed = plain.size - 1 - int(np.flatnonzero(plain.opposite().any(1))[-1])
    if closed >= A_BUBBLE and plain.pool[-1]:
        last = f"The last {closed} lists that the recommender chose had nothing from {other}."
        return True, f"The {world.label_of(camp)} bubble closed around you.", last
    mixed = f"But {percent(share)} of the recommender's lists came from {other}."
    return False, "No bubble formed.", f"{mixed} {_why_mixed(world, answered, plain, camp)}"


def _why_mixed(world: WorldView, answered: Events, plain: Events, camp: int) -> str:
    """Only what the events bear out."""
    places = (plain.shown >= 0).sum(1)
    offered = plain.pool + np.where(plain.event == SKIP, places, 1)
    forced = np.fmax(places - (offered - plain.opposite_left), 0)  # nothing else was left for them
    own = np.unique(answered.shown[answered.shown_camp == camp])
    if 2 * forced.sum() >= plain.opposite().sum() or 0 < len(own) == world.camps[camp].size:
        return "Your own side ran out of statements."
    if (name := plain.recommender[-1]) in BUILT_IN and not uses_discovery(name):
        return f"{name} {BUILT_IN[name].about}."
    liked = answered.take(world.scale.liked(answered.rating))
    if is_opposite(liked.shown_camp[liked.picked()], camp).any():
        return "You had liked some of theirs."
    return "It ranked them among its best for you."


def _without_a_side(
    world: WorldView, answered: Events, plain: Events, other: int
) -> tuple[bool, str, str]:
    if np.count_nonzero(answered.event == RATE) < LEAST_RATINGS:
        few = f"It takes at least {LEAST_RATINGS} answers for or against to place you in a camp."
        return False, "It is too soon to tell.", few
    neither = "Your answers fit neither camp"
    if not plain.size:
        return (
            False,
            "No bubble formed.",
            f"{neither}, so every list was still trying to place you.",
        )
    most, least = (_exposure(plain, each).share or 0 for each in (-other, other))
    shares = (
        f"The recommender's lists were {percent(most)} {world.label_of(-other)} "
        f"and {percent(least)} {world.label_of(other)}."
    )
    if most and not least:
        if plain.size < A_BUBBLE:
            chosen = f"The recommender has chosen only {counted(plain.size, 'list')} for you."
            return False, "It is too soon to tell.", f"{neither}. {chosen}"
        return True, "You took no side, and still got a bubble.", f"{neither}. {shares}"
    return False, "No bubble formed.", f"{neither}. {shares}"


def _past_lists(world: WorldView, answered: Events) -> tuple[PastList, ...]:
    dialled = _dialled(answered)
    liked, lists = world.scale.liked(answered.rating), []
    for row in range(answered.size):
        origin: Origin = "dial" if dialled[row] else "recommender"
        answer: Literal["liked", "disliked", "passed"] = "liked" if liked[row] else "disliked"
        answer = answer if answered.event[row] == RATE else "passed"
        places = tuple(
            Place(world.title_of(item), camp, answer if item == answered.item[row] else "")
            for item, camp in zip(
                answered.shown[row].tolist(), answered.shown_camp[row].tolist(), strict=True
            )
            if item >= 0
        )
        lists.append(PastList("placing" if answered.placing[row] else origin, places))
    return tuple(lists)


def _stands_for(world: WorldView, camp: int, own: int) -> Quotes:
    titles = tuple(map(world.title_of, world.camps[camp].statements[:DEFINING]))
    remark = "says" if not own else "your side says" if camp == own else "other side says"
    return Quotes(camp, world.label_of(camp), remark, titles)


def _never_shown(world: WorldView, camp: int, now: Status | None, events: Events) -> Quotes:
    """Those that most define the camp, though the three already given come last."""
    size, statements = world.camps[camp].size, world.camps[camp].statements
    seen = {world.items[n] for n in np.unique(events.shown[events.shown_camp == camp]).tolist()}
    seen |= {each.item for each in now.shown if each.camp == camp} if now else set()
    unseen = (n for n in statements[:size] if world.items[n] not in seen)
    best = sorted(islice(unseen, DEFINING + NEVER_SHOWN), key=lambda n: n in statements[:DEFINING])
    if not best:
        return Quotes(camp, "Nothing missed", f"you saw all {size:,}", ())
    how_many = f"{size - len(seen):,}" if seen else "all"
    remark = f"{how_many} of their {size:,}"
    return Quotes(camp, "Never shown", remark, tuple(map(world.title_of, best[:NEVER_SHOWN])))


def _dialled(events: Events) -> Bools:
    dials = np.array([uses_discovery(name) for name in events.recommender.tolist()], bool)
    dials &= events.discovery > 0
    return dials
