"""The one line that says what is happening, and what to try next."""

import numpy as np

from paris_tui.engine.recommenders import WITHOUT_DIAL
from paris_tui.engine.run.play import CURVE
from paris_tui.text import counted, plain
from paris_tui.tui.scene import Scene
from paris_tui.tui.words import COLOURS, spelled

A_BUBBLE = 3  # lists in a row


def guidance(scene: Scene) -> str:
    now = scene.now
    if now.note:
        return plain(now.note)
    if scene.no_camps:
        return f"OVHR is not counted. {plain(scene.no_camps)}"
    if not scene.live:
        return "Press b to take over from here, and see what another choice would have done."
    if not now.shown:
        return "That was every item. Press u to go back, or q for your summary."
    if not now.camp:
        return "Neither camp fits your answers yet. OVHR is counted once one does."
    if now.recommender in WITHOUT_DIAL:
        return f"{now.recommender} has no dial, so λ changes nothing. Press r for the next one."
    if scene.opposite and now.discovery:
        share = f"{scene.opposite} of {len(now.shown)} from the {COLOURS[-now.camp]} side"
        return f"The bubble is open: {share}. Press c to compare, e for why."
    if scene.opposite:
        return f"Some {COLOURS[-now.camp]} gets through even at λ 0. Turn the dial with → for more."
    return _inside_the_bubble(scene)


def _inside_the_bubble(scene: Scene) -> str:
    now, past = scene.now, scene.past
    own, other = COLOURS[now.camp], COLOURS[-now.camp]
    if now.discovery:
        further = CURVE[(np.array(scene.curve) > 0) & (now.discovery < CURVE)]
        if len(further):
            return f"Still nothing {other}: the first comes at λ {further[0]:.2f}. Keep turning →"
        return f"Still nothing {other}. Press r to try another recommender."
    if not scene.lists:
        return "This list was made for you. Rate an item, and watch what comes next."
    # The current list counts too.
    broken = np.flatnonzero(past.opposite().any(1) | (past.camp != now.camp))
    streak = past.size - int(broken[-1]) if len(broken) else scene.lists + 1
    if streak < A_BUBBLE:
        return "Each rating teaches the recommender. Keep going, and watch the colours."
    recent = past.shown_camp[1 - streak :][past.shown[1 - streak :] >= 0]
    pure = (recent == now.camp).all() and all(each.camp == now.camp for each in now.shown)
    seen = f"all {own}" if pure else f"nothing {other}"
    advice = "Turn the dial with →" if any(scene.curve) else "Press r for another dial."
    return f"{spelled(streak)} lists, {seen}. {advice}"


def ending(scene: Scene) -> list[str]:
    """What stands in the place of the list when the items run out."""
    said = f"Nothing is left to rate, after {counted(scene.rated, 'rating')}."
    if (share := scene.now.ovhr_tk) is None:
        return [said]
    shown = "what was shown once your side was clear" if scene.yourself else "all that was shown"
    return [said, f"Of {shown}, {share:.0%} came from the other side."]
