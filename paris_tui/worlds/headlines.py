"""Titles for the generated world: Millbrook's debate. Red would build, and blue would conserve."""

from importlib.resources import files


def headlines(count: int) -> list[str]:
    """Distinct titles, red and blue in turn, red first. Past the 200 written, they are numbered."""
    written = files(__package__).joinpath("headlines.txt").read_text("utf-8").splitlines()
    titles = written[:count]
    for issue in range(2, -(-count // len(written)) + 1):
        suffix = f" ({issue})"
        titles += [title + suffix for title in written]
    return titles[:count]
