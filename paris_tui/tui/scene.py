"""All that the widgets draw. Play and replay each make one, from events."""

from dataclasses import dataclass

from paris_tui.engine.events import Event, Events, Names
from paris_tui.engine.measures.atlas import Atlas
from paris_tui.engine.measures.explanation import Explanation
from paris_tui.engine.scale import Scale
from paris_tui.settings import GENERATED, NEWCOMER
from paris_tui.text import plain
from paris_tui.tui.lines import clipped

MOST_PAST = 240  # the answers that the charts reach back to, so that a frame's cost has a bound


@dataclass(frozen=True, kw_only=True)
class Scene:
    """Titles, `world` and `who` are safe to show. Other text from a file needs `plain`."""

    world: str
    scale: Scale
    no_camps: str
    credit: str
    labels: Names
    who: str
    yourself: bool
    now: Event
    past: Events  # the lists that this user rated from or skipped, the latest last
    lists: int  # how many of those there have been in all
    rated: int
    cursor: int  # a place in the list, or −1
    message: str = ""  # the answer to the last key, if it needs one

    # The rest needs the model, so a replay has none of it.
    live: bool = False
    typed: str | None = None  # a rating that is being typed
    curve: tuple[int, ...] = ()
    unreachable: str = ""  # why no λ would show the other side
    lens: Event | Explanation | Atlas | None = None  # compare, explain or map

    @property
    def opposite(self) -> int:
        return sum(each.camp * self.now.camp < 0 for each in self.now.shown)


def world_title(name: str) -> str:
    return "Millbrook" if name == GENERATED else plain(name)


def briefly(who: str) -> str:
    """'SANDERS, Bernard (I-VT)' where there is room for only 'SANDERS'."""
    return clipped(who.partition(", ")[0], 20)


def user_title(user: str, name: str) -> str:
    if user == name == NEWCOMER:
        return "a newcomer"
    return plain(f"user {user}" if name == user else name)
