"""Titles for the generated world: Millbrook's debate. Red would build, and blue would conserve."""

from importlib.resources import files

from paris_tui.camps import BLUE, RED

CAMP_NAMES = {RED: "Build", BLUE: "Conserve"}


def headlines(count: int) -> list[str]:
    """Distinct titles, red and blue in turn, red first."""
    return _numbered("headlines.txt", count)


def common_headlines(count: int) -> list[str]:
    """Distinct titles that both camps would like."""
    return _numbered("common_headlines.txt", count)


def _numbered(file: str, count: int) -> list[str]:
    """Past those written, titles come again with a number."""
    written = files(__package__).joinpath(file).read_text("utf-8").splitlines()
    titles = written[:count]
    for issue in range(2, -(-count // len(written)) + 1):
        suffix = f" ({issue})"
        titles += [title + suffix for title in written]
    return titles[:count]
