"""The card with which a play ends: where you stand, what you saw, and what you missed."""

from typing import NamedTuple

from paris_tui.engine.people.placement import LEAST_RATINGS
from paris_tui.text import counted
from paris_tui.views.reveal import Exposure, Origin, Reveal
from paris_tui.views.scene import Scene
from paris_tui.views.words import A_LEANING, certainty, percent

LISTS, MISSED = 8, 3  # the most that a card shows of each


class Row(NamedTuple):
    label: str
    text: str
    lists: tuple[tuple[int, ...], ...] = ()  # the camps in each of the latest
    statements: tuple[str, ...] = ()  # of the other side


class Card(NamedTuple):
    title: str
    other: int
    rows: list[Row]


def card_of(scene: Scene, reveal: Reveal) -> Card:
    world, who = scene.world, "yourself" if scene.yourself else scene.who
    title = f"{world.title}, as {who}: {counted(scene.rated, 'rating')}"
    dial = f", and the dial at {scene.discovery:g}" * scene.has_dial
    ended = Row("You ended with", f"The {scene.recommender} recommender{dial}")
    if world.no_camps:
        return Card(title, 0, [Row("No camps", world.no_camps), ended])

    def seen(label: str, origin: Origin, exposure: Exposure) -> Row:
        if not exposure.lists:
            return Row(label, "No list to count")
        lists = [each for each in reveal.lists if each.origin == origin][-exposure.lists :]
        share = f"{percent(exposure.share)} from {world.label_of(reveal.other)}"
        camps = tuple(tuple(place.camp for place in each.places) for each in lists[-LISTS:])
        return Row(label, f"{share}, in {counted(exposure.lists, 'list')}", camps)

    rows = [
        Row("Where you stand", _stand(scene)),
        seen("Without the dial", "recommender", reveal.without_dial),
        seen("With the dial", "dial", reveal.with_dial),
    ]
    if not (scene.camp or reveal.without_dial.lists or reveal.with_dial.lists):
        rows[1:] = [Row("What you saw", "Only lists that were chosen to place you")]
    if (missed := reveal.never_shown) and missed.titles:
        said = f"From {world.label_of(missed.camp)}, {missed.remark} statements, such as:"
        rows.append(Row("What you missed", said, statements=missed.titles[:MISSED]))
    return Card(title, reveal.other, [*rows, ended])


def _stand(scene: Scene) -> str:
    if not scene.camp:
        few = scene.yourself and scene.rated < LEAST_RATINGS
        return "Too few answers to tell" if few else "With neither camp"
    side, opinion = f"With {scene.world.label_of(scene.camp)}", scene.opinion or 0
    if not scene.yourself:
        return side
    if opinion * scene.camp < A_LEANING:
        return f"{side} at first, but no longer"
    return f"{side}, {certainty(opinion)} sure"
