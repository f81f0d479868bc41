"""Which rating a key stands for, on any scale."""

from paris_tui.engine.scale import Scale


def digit_ratings(scale: Scale) -> dict[str, int]:
    """The digits that rate at a stroke. On a longer scale there are none, and a number is typed."""
    if scale.votes or scale.low < 0 or scale.high > 10:
        return {}
    # On 0 to 10 the key 0 is still 10, as on 1 to 10; `n` gives the 0.
    return {str(n % 10): n for n in range(11) if scale.low <= n <= scale.high}


def how_to_rate(scale: Scale) -> str:
    """A clause."""
    digits = sorted(digit_ratings(scale).values())
    if scale.votes:
        return "y agrees and n disagrees"
    if len(digits) < 2:
        return f"type {scale.low:g} to {scale.high:g} for your own rating"
    if digits[-1] == 10:
        return f"{digits[0]}-9 and 0 give your own rating"
    return f"{digits[0]}-{digits[-1]} give your own rating"


def two_answers(scale: Scale) -> dict[str, float]:
    """For and against, by label: all that the tour asks for."""
    words = ("agree", "disagree") if scale.votes else ("like", "dislike")
    return dict(zip(words, (scale.high, scale.low), strict=True))


def buttons(scale: Scale) -> dict[str, float]:
    """The ratings offered to a mouse or a finger, by label."""
    if scale.votes:
        return two_answers(scale)
    span = scale.high - scale.low
    steps = round(span) if span == round(span) and 2 <= span <= 10 else 10
    if span < 10 and 2 * span == round(2 * span) != 2 * round(span):  # half stars
        steps = round(2 * span)
    ratings = [min(scale.low + span * n / steps, scale.high) for n in range(steps + 1)]
    return {f"{rating:g}": rating for rating in ratings}
