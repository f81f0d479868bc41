"""What anybody may know of a world: its names and titles, and none of its ratings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, Self

from paris_tui.camps import BLUE, CAMPS, RED
from paris_tui.engine.scale import Scale
from paris_tui.engine.world import World
from paris_tui.settings import GENERATED, NEWCOMER
from paris_tui.text import plain

if TYPE_CHECKING:
    from paris_tui.recording.header import Header

LONGEST_BRIEF_NAME = 20
_FILLED = " (filled)"


class CampView(NamedTuple):
    name: str  # its own, such as "Build", or else its colour
    size: int  # the items that take its side; 0 if that is not known
    statements: Sequence[int]  # those items, the most defining first


@dataclass(frozen=True, kw_only=True)
class WorldView:
    """Make one for a world, and use it for all its scenes."""

    title: str
    scale: Scale
    no_camps: str  # why there are none, as a sentence
    credit: str
    reading: str  # the scale that its file was read on, and what was left out
    items: Sequence[str] = field(repr=False)  # their ids
    titles: Sequence[str] = field(repr=False)  # as the source gave them: see `title_of`
    camps: Mapping[int, CampView]  # empty in a blind scene

    @classmethod
    def of(cls, world: World) -> Self:
        camps = {}
        if found := world.camps:
            for camp in (RED, BLUE):
                name = plain(found.names.get(camp, CAMPS[camp].name))
                size = int((found.items == camp).sum())
                camps[camp] = CampView(name, size, found.defining.get(camp, ()))
        return cls(
            title=world_title(world.name) + _FILLED * bool(world.fill),
            scale=world.scale,
            no_camps=plain(world.no_camps),
            credit=plain(world.credit),
            reading=plain(" ".join(world.reading_notes())),
            items=world.items,
            titles=world.titles,
            camps=camps,
        )

    @classmethod
    def of_session(cls, header: "Header") -> Self:
        """It also holds the statements that the file keeps for a reveal, after its own items."""
        titles = dict(zip(header.items, header.titles, strict=True))
        for side in header.camps.values():
            titles |= side.statements
        numbers = {item: number for number, item in enumerate(titles)}
        camps = {camp: CampView(CAMPS[camp].name, 0, ()) for camp in (RED, BLUE)}
        for camp, (name, size, statements) in header.camps.items():
            known = [numbers[item] for item in statements]
            camps[camp] = CampView(plain(name) or CAMPS[camp].name, size, known)
        return cls(
            title=world_title(header.world) + _FILLED * bool(header.fill),
            scale=header.scale,
            no_camps=header.no_camps,
            credit=header.credit,
            reading="",
            items=list(titles),
            titles=list(titles.values()),
            camps={} if header.no_camps else camps,
        )

    def title_of(self, item: int) -> str:
        return plain(self.titles[item])

    def name_of(self, camp: int) -> str:
        return self.camps[camp].name if camp in self.camps else CAMPS[camp].name

    def label_of(self, camp: int) -> str:
        return f"{CAMPS[camp].glyph} {self.name_of(camp)}"


def world_title(name: str) -> str:
    return "Millbrook" if name == GENERATED else plain(name)


def user_title(user: str, name: str) -> str:
    if user == name == NEWCOMER:
        return "a newcomer"
    return plain(f"user {user}" if name == user else name)


def briefly(who: str) -> str:
    """'SANDERS, Bernard (I-VT)' where there is room for only 'SANDERS'."""
    name = who.partition(", ")[0]
    return name if len(name) <= LONGEST_BRIEF_NAME else name[: LONGEST_BRIEF_NAME - 1] + "…"
