"""Why an item is in the list. Ratings are on the world's own scale."""

from dataclasses import dataclass

import numpy as np

from paris_tui.camps import BLUE, RED
from paris_tui.engine.arrays import Floats
from paris_tui.engine.events import number
from paris_tui.engine.model.objective import Objective
from paris_tui.engine.model.polarization import MIN_RATINGS
from paris_tui.engine.run.play import Play
from paris_tui.engine.scale import HIGH, LOW
from paris_tui.text import plain

MOST_MOVED = 20
DIVISIVE = 0.5  # Φ is a probability


@dataclass(frozen=True)
class Moved:
    """One of the user's own ratings r, and the r′ that the dial puts beside it."""

    title: str
    camp: int
    rating: float
    depolarized: float


@dataclass(frozen=True)
class Explanation:
    ratings: dict[int, Floats]  # the item's known ratings, by the rater's camp
    phi: float
    division: str  # what Φ means here, in a few words
    gap: float | None  # only of a divisive item: one lone dissenter makes a gap too
    predicted: float | None  # a scorer may give only scores
    predicted_without_dial: float | None
    moved: list[Moved] | None  # furthest first; None if the recommender uses no r′


def explain(play: Play, place: int) -> Explanation:
    state, world, scale = play.simulation.state, play.world, play.world.scale
    known, item, discovery = state.known, play.item_at(place), play.now.discovery
    raters, ratings = known.by_item.row(item)
    predicted = state.recommender.predict(
        play.users.repeat(2), np.array([[item], [item]]), np.array([discovery, 0])
    )
    if not state.recommender.predicts_ratings:
        predicted[:] = np.nan
    with_dial, without = scale.outward(predicted[:, 0].clip(LOW, HIGH)).tolist()
    items, own = known.by_user.row(play.users.item())
    model = state.recommender.factor_model()
    objective = model.objective if model else Objective(known, "plain")
    depolarized, _ = objective.terms(own, np.array(discovery), items)
    softens = (objective.terms(own, np.array(1.0), items)[0] != own).any()
    distance, phi = abs(depolarized - own), known.phi.item(item)
    return Explanation(
        ratings={c: scale.outward(ratings[state.camps[raters] == c]) for c in (RED, BLUE, 0)},
        phi=phi,
        division=_division(phi, len(ratings), play.settings.phi is not None),
        gap=known.gap.item(item) * scale.unit if phi >= DIVISIVE else None,
        predicted=number(with_dial),
        predicted_without_dial=number(without),
        moved=[
            Moved(
                plain(world.titles[items[n]]),
                world.camps.items.item(items[n]) if world.camps else 0,
                *scale.outward(np.array([own[n], depolarized[n]])).tolist(),
            )
            for n in np.argsort(-distance, kind="stable")[:MOST_MOVED]
            if distance[n] > 1e-9
        ]
        if softens
        else None,
    )


def _division(phi: float, ratings: int, fixed: bool) -> str:
    if fixed:
        return "set by --phi"
    if ratings < MIN_RATINGS:
        return "too few ratings to tell"
    return "divisive" if phi >= DIVISIVE else "not divisive"


def why_unreachable(play: Play) -> str:
    """For a list that no λ gives an opposite item: why not. Empty where that needs no saying."""
    now, camps, state = play.now, play.world.camps, play.simulation.state
    softens = state.recommender.uses_discovery and state.recommender.uses_phi
    if not (camps and now.camp and now.shown and softens and state.recommender.factor_model()):
        return ""
    if not play.left_by_camp()[-now.camp]:
        return "No λ reaches the other side: none of its items is left."
    furthest = play.preview(1).shown
    if 2 * sum(each.camp == 0 for each in furthest) > len(furthest):
        why = "neutral items outrank it"
    else:
        why = "it shifts ratings too little"
    return f"No λ reaches the other side: {why}. bridge would (r)."
