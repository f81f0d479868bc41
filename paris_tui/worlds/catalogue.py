"""The worlds that have names, and where their files come from."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from paris_tui.errors import ParisError
from paris_tui.settings import GENERATED
from paris_tui.shell import expanded

POLIS = "https://raw.githubusercontent.com/compdemocracy/openData/0bc2ce0f32c673f68da20b57bce15c457aa787b5"
VOTEVIEW = "https://voteview.com/static/data/out"
VOTEVIEW_CREDIT = "Voteview: Congressional Roll-Call Votes Database, voteview.com."
_VOTES, _COMMENTS, _PARTICIPANTS = "votes.csv", "comments.csv", "participants-votes.csv"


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

    @property
    def essential(self) -> list[str]:
        """Beside Polis's votes.csv, its table of participants adds only their groups."""
        return [file for file in self.files if file != _PARTICIPANTS or _VOTES not in self.files]


class WorldOnOffer(NamedTuple):
    name: str
    description: str
    credit: str
    cached: bool  # ready with no download


def _polis(name: str, about: str, folder: str, study: str, checksums: dict[str, str]) -> Named:
    credit = (
        "The Computational Democracy Project, CC BY 4.0. Gathered with the Polis software "
        "(compdemocracy.org/polis)"
    )
    credit += f"; see compdemocracy.org/case-studies/{study}." if study else "."
    files = {file: Remote(f"{POLIS}/{folder}/{file}", sha) for file, sha in checksums.items()}
    return Named(name, about, credit, f"polis/{folder}", files)


CONVERSATIONS = {
    each.name: each
    for each in (
        _polis(
            "bowling-green",
            "Plans for Bowling Green, Kentucky (Polis)",
            "american-assembly.bowling-green",
            "",
            {
                _PARTICIPANTS: "63c6e30c36d9f5338516f3a0c77b08e3518c20b707b321e26c54cd6218a2ab4d",
                _COMMENTS: "b5d72fbb1b15d66c624da51849aef3d5691358b6ec646035b9ca41c6b9f936f0",
            },
        ),
        _polis(
            "land-bank",
            "Farmland and a land bank, 2021 (Polis)",
            "ssis.land-bank-farmland.2rumnecbeh.2021-08-01",
            "",
            {
                _PARTICIPANTS: "53dee2b88eecad44b02539b651430c2eb8930e6a566bca0b6edb5bab7f78edbb",
                _COMMENTS: "32999cfd0d28b4de2d14af463b9554a3c5d5e29453b93a5d45e7f92a034525ca",
            },
        ),
        _polis(
            "brexit",
            "Brexit, 2017 (Polis)",
            "brexit-consensus",
            "2017-brexit-consensus",
            {
                _VOTES: "088d3063eb821de6974259ca249887c8b80793d476f16ef502835317e3aeedc4",
                _COMMENTS: "f9a341a6acadd8277458ed1ec1280508450dcc53f23cfdad9baf92a538bbd74c",
                _PARTICIPANTS: "6b0c991962566a450735362208be1e1459485b57f5e13ba36501f3c8eabea349",
            },
        ),
        _polis(
            "seattle",
            "Seattle's $15 minimum wage, 2014 (Polis)",
            "15-per-hour-seattle",
            "2014-seattle-15-per-hour",
            {
                _VOTES: "00ab2d76426ce3bad6f304022dba22e5807dfd12d5d7ef9dfb6bf7efbfecbe10",
                _COMMENTS: "23306ea084fbecf5e924e78da03b13cd3ad289e5f9b533b658b8caa59f5c1981",
                _PARTICIPANTS: "324e6b36a08dd1020afd9483731a5fa6311cfe8229cc0b434201489d447f720d",
            },
        ),
        _polis(
            "uberx",
            "UberX in Taiwan, 2015, in Chinese (Polis)",
            "vtaiwan.uberx",
            "2015-vtaiwan-uberx",
            {
                _VOTES: "f54acbaeb412ae8609a9b6e12851990906d82c4155aa92d86a529228e385a5ce",
                _COMMENTS: "719de1220b72e1e2e323109a528f2685ce6e2eea006f7d5fa02c607eccbfa2d8",
                _PARTICIPANTS: "09b4e493145b9158efdff4953ee7d438aa1b4a42aae308a0d09cc36ffae956f0",
            },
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
                n.name, n.description, n.credit, all((n.home / f).is_file() for f in n.essential)
            )
            for n in named
        ),
    ]
