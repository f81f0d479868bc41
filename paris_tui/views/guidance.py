"""The words around a list: what is happening, and what to try next."""

from itertools import takewhile
from typing import NamedTuple

from paris_tui.camps import BLUE, RED
from paris_tui.engine.events import Event
from paris_tui.engine.run.seat import CURVE
from paris_tui.engine.scale import Scale
from paris_tui.text import counted
from paris_tui.views.ratings import how_to_rate
from paris_tui.views.reveal import A_BUBBLE
from paris_tui.views.scene import Scene
from paris_tui.views.words import A_LEANING, certainty, colour, other_colour, spelled, verdict
from paris_tui.views.world import briefly


class Advice(NamedTuple):
    """Only `keys` speaks of a keyboard, so a page shows `state` alone."""

    state: str
    keys: str = ""

    def __str__(self) -> str:
        return f"{self.state} {self.keys}".strip()


def guidance(scene: Scene) -> Advice:
    if scene.blind:
        if not scene.items:
            return Advice("That was every item.", "Press q to see where you stand.")
        return Advice("Colours and predictions are hidden.", "Press q to see where you stand.")
    if scene.world.no_camps:
        return Advice(f"OVHR is not counted. {scene.world.no_camps}")
    if not scene.live:
        keys = "Press v for the reveal" + ", or b to take over from here" * scene.resumable
        return Advice(scene.note) if scene.note else Advice("", f"{keys}.")
    if not scene.items:
        return Advice("That was every item.", "Press u to go back, or q to finish.")
    if scene.camp and (said := side_run_out(scene)):
        return Advice(said)
    if scene.note:
        return Advice(scene.note)
    if not scene.camp:
        return Advice("Neither camp fits your answers yet. OVHR is counted once one does.")
    if not scene.has_dial:
        said = f"{scene.recommender} has no dial, so λ changes nothing."
        return Advice(said, "Press r for the next one.")
    if scene.opposite == len(scene.items) > 1:
        return Advice(other_side_shown(scene), "Turn back with ←" if scene.discovery else "")
    if scene.opposite and scene.discovery:
        return Advice(other_side_shown(scene), "Press c to compare, e for why.")
    if scene.opposite:
        said = f"Some {other_colour(scene.camp)} gets through even at λ 0."
        return Advice(said, "Turn the dial with → for more.")
    return _inside_the_bubble(scene)


def side_run_out(scene: Scene) -> str:
    """If the list is as it is only because a side has no more to offer."""
    if not scene.left:
        return ""
    own, label = sum(each.camp == scene.camp for each in scene.items), scene.world.label_of
    if scene.opposite and own == scene.left[scene.camp] and not (own and scene.discovery):
        how = "nearly run out" if own else "run out"
        return f"Your own side has {how}, so {label(-scene.camp)} fills the list."
    return "" if scene.left[-scene.camp] else f"Nothing from {label(-scene.camp)} is left to show."


def other_side_shown(scene: Scene) -> str:
    """What the list holds of the other side, for someone who has a camp."""
    count, size, other = scene.opposite, len(scene.items), scene.world.label_of(-scene.camp)
    if not count:
        return f"Nothing here is from {other}."
    if count == size > 1:
        return f"The bubble has flipped: all {size} are from {other}."
    if not scene.discovery:
        return f"Even without the dial, {count} of {size} came from {other}."
    if scene.curve and scene.curve[0] >= count:
        return f"{count} of {size} came from {other}, no more than without the dial."
    return f"The bubble is open: {count} of {size} from {other}."


def _inside_the_bubble(scene: Scene) -> Advice:
    camp, other = scene.camp, other_colour(scene.camp)
    if scene.discovery:
        further = [
            at for at, n in zip(CURVE, scene.curve, strict=False) if n and at > scene.discovery
        ]
        if further:
            said = f"Still nothing {other}: the first comes at λ {further[0]:.2f}."
            return Advice(said, "Keep turning →")
        return Advice(f"Still nothing {other}.", "Press r to try another recommender.")
    if not scene.lists:
        return Advice("This list was made for you. Rate an item, and watch what comes next.")
    recent = list(
        takewhile(lambda each: each.camp == camp and -camp not in each.camps, reversed(scene.past))
    )
    streak = 1 + (scene.lists if len(recent) == len(scene.past) else len(recent))  # with this one
    if streak < A_BUBBLE:
        return Advice("Each rating teaches the recommender. Keep going, and watch the colours.")
    camps = {n for each in recent for n in each.camps} | {each.camp for each in scene.items}
    seen = f"all {colour(camp)}" if camps == {camp} else f"nothing {other}"
    keys = "Turn the dial with →" if any(scene.curve) else "Press r for another dial."
    return Advice(f"{spelled(streak)} lists, {seen}.", keys)


def prompt(scene: Scene) -> Advice:
    """How things stand with the chosen item."""
    scale, rating = scene.world.scale, scene.simulated_rating
    if not scene.live:
        return Advice(scene.happened)
    if scene.typed is not None:
        typing = f"Your rating, {scale.low:g} to {scale.high:g}: {scene.typed}▏"
        return Advice(typing, "Enter gives it; Esc cancels.")
    own = how_to_rate(scale)
    if rating is None:
        return Advice(
            "", "" if scene.act or scale.votes else f"What do you think? {own.capitalize()}."
        )
    who, given = _subject(scene.who), verdict(rating, scale)
    if scale.votes:
        return Advice(f"{who} would {given}.", "Enter does so; y or n is your own vote.")
    return Advice(f"{who} would rate this {given}.", f"Enter agrees; {own}.")


def what_happened(event: Event, who: str, scale: Scale) -> str:
    who = "The player" if event.actor == "person" else _subject(who)
    if event.rating is not None:
        given = verdict(event.rating, scale)
        return f"{who} {given}d with this." if scale.votes else f"{who} rated this {given}."
    return {
        "start": "This is the opening list.",
        "skip": f"{who} skipped this list.",
        "pass": f"{who} passed on this.",
        "dial": f"{who} turned the dial to {event.discovery:.2f}.",
        "switch": f"{who} switched to another recommender.",
    }[event.event]


def stance(scene: Scene) -> str:
    """Where a newcomer seems to stand, or where a simulated user's opinion has drifted."""
    opinion = scene.opinion
    if opinion is None or (not scene.yourself and opinion == scene.camp):
        return ""
    if not scene.yourself:
        return f"opinion {opinion:+.2f}"
    if abs(opinion) < A_LEANING:
        return "undecided" if scene.rated else "side not known yet"
    side = RED if opinion > 0 else BLUE
    return f"{'seems' if scene.camp == side else 'leans'} {colour(side)}, {certainty(opinion)} sure"


def ending(scene: Scene) -> list[str]:
    """What stands in the place of the list when the items run out."""
    said = f"Nothing is left to rate, after {counted(scene.rated, 'rating')}."
    if (share := scene.figures.ovhr_tk) is None:
        return [said]
    shown = "what was shown once your side was clear" if scene.yourself else "all that was shown"
    return [said, f"Of {shown}, {share:.0%} came from the other side."]


def _subject(who: str) -> str:
    return briefly(who[:1].upper() + who[1:])
