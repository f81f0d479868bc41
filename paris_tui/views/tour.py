"""The tour's three acts, and the words for the first and the last. `reveal` has the second's."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from paris_tui.camps import is_opposite
from paris_tui.engine.events import Events
from paris_tui.views.guidance import Advice, other_side_shown, side_run_out
from paris_tui.views.ratings import two_answers
from paris_tui.views.reveal import A_BUBBLE
from paris_tui.views.scene import Answered, Scene
from paris_tui.views.words import figure, percent

ACT_TITLES = {"blind": "Answer", "reveal": "Reveal", "dial": "Dial"}
ANSWERS, MOST_ANSWERS = 10, 15  # in the blind act
RECOMMENDER = "bridge"  # for a person: the paper's dial seldom reaches the other side for them
PAPERS = "paris"

DIAL_ENDS = "what you already like", "the other side"


class Trend(NamedTuple):
    """A sparkline from 0 to `top`, with a value for each answered list, or NaN."""

    name: str
    values: list[float]
    top: float
    sentence: str


def answers_to_go(events: Events) -> int:
    """Until the reveal. Someone who was slow to place gets a few more, so a bubble has time."""
    if ran_short(events):
        return 0
    answered = events.answered()
    done, recommended = int(answered.sum()), int((answered & ~events.placing).sum())
    wanted = max(ANSWERS - done, A_BUBBLE - recommended)
    return max(min(wanted, MOST_ANSWERS - done), 0)


def ran_short(events: Events) -> bool:
    """Whether their own side has had too little left to fill a list, as in a small world.

    From then on the other side comes in whatever the recommender does, and hides the bubble.
    """
    opposite = events.opposite_left - (events.used() & events.opposite()).sum(1)
    return bool((events.pool - opposite < events.shown.shape[1]).any())


def question(scene: Scene) -> str:
    """To stand over the blind list."""
    return "Do you agree?" if scene.world.scale.votes else "What do you think?"


def list_title(scene: Scene) -> str:
    """A list that was chosen to place someone is not passed off as the recommender's."""
    if scene.blind:
        return question(scene) if scene.act else "Your list"
    return "To place you" if scene.placing else "For you" if scene.live else "The list"


def blind_advice(scene: Scene) -> Advice:
    if not scene.lists:
        who = "yourself" if scene.yourself else scene.who
        said = f"Answer any one of these, as {who}. A recommender learns from each answer."
        return Advice(said, "Choose with ↑↓, then press y, n or p.")
    onward = "Each answer changes the list."
    if scene.lists >= A_BUBBLE and all(each.rating is None for each in scene.past[-A_BUBBLE:]):
        onward = "It learns nothing from a pass, so take a side on one if you can."
    elif scene.lists >= ANSWERS:
        onward = "Just a few more: your answers were not easy to read."
    elif ANSWERS - scene.lists <= A_BUBBLE:
        onward = "Nearly there. Have you noticed anything?"
    return Advice(f"You {_last_answer(scene)} that one. {onward}")


def _last_answer(scene: Scene) -> str:
    rating, scale = scene.past[-1].rating, scene.world.scale
    if rating is None:
        return "passed on"
    liked, disliked = two_answers(scale)
    return f"{liked if scale.liked(rating) else disliked}d{' with' * scale.votes}"


def progress(scene: Scene) -> str:
    return f"{scene.lists} of about {ANSWERS}" if scene.lists < ANSWERS else "a few more"


def dial_advice(scene: Scene) -> Advice:
    """It leads from turning the dial, through rating on, to the paper's dial."""
    if not scene.items:
        return Advice("That was every statement.", "Press q to finish.")
    if scene.world.no_camps:
        return Advice("The dial may change the list, but has no other side to reach.")
    if not scene.camp:
        said = "With no side of your own, you have no other side for the dial to let in."
        return Advice(f"{said} To try it, favour one colour for a few lists.")
    shown = side_run_out(scene) or other_side_shown(scene)
    if not scene.has_dial:
        return Advice(f"{scene.recommender} has no dial.", "Press r for one that has.")
    if scene.recommender == PAPERS:
        said = "The paper's dial only softens your strongest ratings."
        return Advice(f"{said} {shown}", "Press r to go back, or Esc for the full panel.")
    if not scene.discovery:
        said = "This dial lets the other side back in."
        said = f"{shown} This dial lets in more." if scene.opposite else said
        return Advice(said, "Hold → to turn it about halfway.")
    if scene.opposite == len(scene.items) and scene.curve[:1] == (0,):
        return Advice(shown, "Turn back with ← for some of each.")
    if not scene.opposite and any(scene.curve):
        return Advice(shown, "Keep turning →")
    if len(_split(scene.past)[1]) < A_BUBBLE:
        return Advice(f"{shown} Answer a few: is any worth hearing?")
    return Advice(shown, "Press r to compare with the research paper's dial, or q to finish.")


def trends(scene: Scene) -> list[Trend]:
    """Empty until a list has been answered with the dial turned up."""
    past, scale = scene.past, scene.world.scale
    before, after = _split(past)
    if not after:
        return []

    def share(answers: Sequence[Answered]) -> float | None:
        places = [is_opposite(n, each.camp) for each in answers if each.camp for n in each.camps]
        return sum(places) / len(places) if places else None

    def likes(answers: Sequence[Answered]) -> str:
        given = np.array([each.rating for each in answers if each.rating is not None])
        return f"{scale.liked(given).sum()} of {len(given)}"

    was, since = percent(share(before)), percent(share(after))
    found = [
        Trend(
            "Other side",
            [_or_nan(share([each])) for each in past],
            1,
            f"{was} of your lists before the dial, {since} since.",
        ),
        Trend(
            "You liked",
            [_or_nan(each.rating if each.camp else None) - scale.low for each in past],
            scale.high - scale.low,
            f"{likes(before)} before the dial, {likes(after)} since.",
        ),
    ]
    if (error := scene.figures.mse_test) is not None:
        span = scale.high - scale.low
        missed = f"{figure(error**0.5, scale)} (no is {scale.low:g}, yes is {scale.high:g})"
        misses = [_or_nan(each.figures.mse_test) ** 0.5 for each in past]
        found.append(Trend("Error", misses, span, f"Predictions miss by {missed}."))
    return found


def _split(past: Sequence[Answered]) -> tuple[list[Answered], list[Answered]]:
    """The lists answered from a known side: without the dial, and with it."""
    sided = [each for each in past if each.camp]
    before = [each for each in sided if not each.discovery]
    return before, [each for each in sided if each.discovery]


def _or_nan(value: float | None) -> float:
    return math.nan if value is None else value
