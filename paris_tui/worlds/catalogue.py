"""The worlds that have names, and where their files come from."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeAlias

from paris_tui.errors import ParisError
from paris_tui.settings import GENERATED
from paris_tui.shell import expanded

Progress: TypeAlias = Callable[[int, int], None]

POLIS = "https://raw.githubusercontent.com/compdemocracy/openData/0bc2ce0f32c673f68da20b57bce15c457aa787b5"
VOTEVIEW = "https://voteview.com/static/data/out"
VOTEVIEW_CREDIT = "Voteview: Congressional Roll-Call Votes Database, voteview.com."


class Remote(NamedTuple):
    address: str
    checksum: str | None  # SHA-256; None where the source rebuilds its files


class Named(NamedTuple):
    name: str
    description: str
    credit: str
    folder: str  # under the cache, and under a mirror
    files: dict[str, Remote]  # the votes come first

    @property
    def home(self) -> Path:
        return cache_folder() / self.folder


class WorldOnOffer(NamedTuple):
    name: str
    description: str
    credit: str
    cached: bool  # ready with no download


def _polis(name: str, about: str, folder: str, study: str, votes: str, comments: str) -> Named:
    credit = (
        "The Computational Democracy Project, CC BY 4.0. Gathered with the Polis software "
        f"(compdemocracy.org/polis); see compdemocracy.org/case-studies/{study}."
    )
    checksums = {"votes.csv": votes, "comments.csv": comments}
    files = {file: Remote(f"{POLIS}/{folder}/{file}", sha) for file, sha in checksums.items()}
    return Named(name, about, credit, f"polis/{folder}", files)


CONVERSATIONS = {
    each.name: each
    for each in (
        _polis(
            "brexit",
            "A Polis conversation on Brexit, 2017",
            "brexit-consensus",
            "2017-brexit-consensus",
            "088d3063eb821de6974259ca249887c8b80793d476f16ef502835317e3aeedc4",
            "f9a341a6acadd8277458ed1ec1280508450dcc53f23cfdad9baf92a538bbd74c",
        ),
        _polis(
            "seattle",
            "A Polis conversation on Seattle's $15 minimum wage, 2014",
            "15-per-hour-seattle",
            "2014-seattle-15-per-hour",
            "00ab2d76426ce3bad6f304022dba22e5807dfd12d5d7ef9dfb6bf7efbfecbe10",
            "23306ea084fbecf5e924e78da03b13cd3ad289e5f9b533b658b8caa59f5c1981",
        ),
        _polis(
            "uberx",
            "A Polis conversation on UberX in Taiwan, 2015, in Chinese",
            "vtaiwan.uberx",
            "2015-vtaiwan-uberx",
            "f54acbaeb412ae8609a9b6e12851990906d82c4155aa92d86a529228e385a5ce",
            "719de1220b72e1e2e323109a528f2685ce6e2eea006f7d5fa02c607eccbfa2d8",
        ),
    )
}


def _congress(chamber: str, number: int) -> Named:
    stem = f"{chamber[0].upper()}{number:03}"
    files = {
        f"{stem}_{kind}.csv": Remote(f"{VOTEVIEW}/{kind}/{stem}_{kind}.csv", None)
        for kind in ("votes", "members", "rollcalls")
    }
    about = f"Roll calls of the US {chamber.title()} in congress {number}"
    return Named(f"{chamber}-{number}", about, VOTEVIEW_CREDIT, "voteview", files)


def lookup(name: str) -> Named | None:
    name = name.lower()
    if congress := re.fullmatch(r"(senate|house)-0*([1-9][0-9]{0,2})", name):
        return _congress(congress[1], int(congress[2]))
    if re.fullmatch(r"(senate|house)(-?(n|[0-9]+))?", name) and not os.path.lexists(name):
        raise ParisError(f"{name!r} needs the number of a congress, as in senate-114 or house-117.")
    return CONVERSATIONS.get(name)


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    chosen = os.environ.get("PARIS_CACHE")
    return expanded(chosen) if chosen else user_cache_path("paris-tui", appauthor=False)


def named_worlds() -> list[WorldOnOffer]:
    """Every name here can be loaded. Of the congresses: one of each chamber, and those cached."""
    congresses = {("senate", 114), ("house", 114)}
    for path in cache_folder().glob("voteview/[HS][0-9][0-9][0-9]_votes.csv"):
        congresses.add(("senate" if path.name[0] == "S" else "house", int(path.name[1:4])))
    named = [*CONVERSATIONS.values(), *(_congress(*each) for each in sorted(congresses))]
    return [
        WorldOnOffer(
            GENERATED, "The paper's generated world: two camps in the town of Millbrook", "", True
        ),
        *(
            WorldOnOffer(
                n.name, n.description, n.credit, all((n.home / f).is_file() for f in n.files)
            )
            for n in named
        ),
    ]
