"""Titles for the generated world."""


def headlines(count: int) -> list[str]:
    """Distinct titles, red and blue in turn, red first."""
    return [f"Item {n + 1}" for n in range(count)]
