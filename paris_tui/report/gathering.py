"""Reads the sessions for a report, and puts those of one world together."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from paris_tui.engine.events import Events
from paris_tui.errors import ParisError
from paris_tui.recording.finding import find_files
from paris_tui.recording.header import Header
from paris_tui.recording.reader import Session
from paris_tui.recording.room_files import DATABASE
from paris_tui.shell import expanded
from paris_tui.text import plain
from paris_tui.views.group import Group, GroupEvents
from paris_tui.views.world import user_title

MOST_PEOPLE, MOST_EVENTS = 10_000, 2_000_000  # five full rooms


class Participant(NamedTuple):
    user: str  # their id in their session
    label: str
    role: str  # whom they played, in a session of their own
    condition: str
    bot: bool


@dataclass
class Part:
    """People who can be compared: those of one room, or of single sessions in one world."""

    header: Header  # of its first session
    sessions: dict[str, Session] = field(default_factory=dict)
    people: list[Participant] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)
    times: list[int] = field(default_factory=list)  # when each session began
    _items: dict[str, int] = field(default_factory=dict)
    _events: list[GroupEvents] = field(default_factory=list)

    def add(self, name: str, session: Session, events: Events) -> None:
        header = session.header
        for item, title in zip(header.items, header.titles, strict=True):
            if self._items.setdefault(item, len(self.titles)) == len(self.titles):
                self.titles.append(plain(title))
        items = np.array([self._items[item] for item in header.items], np.intp)
        users, first, numbers = np.unique(events.user, return_index=True, return_inverse=True)
        renumbered = GroupEvents.of(events, header.scale, numbers + len(self.people), items)
        simulated = np.bincount(numbers, renumbered.simulated) > 0
        for user, row, bot in zip(users.tolist(), first.tolist(), simulated.tolist(), strict=True):
            self.people.append(_person(name, header, user, events.take(row), bot))
        self.sessions[name] = session
        self.times.append(events.time.item(0))
        self._events.append(renumbered)

    def group(self) -> Group:
        events = GroupEvents.join(self._events)
        item_camps = np.zeros(len(self.titles), np.int8)
        sided = events.shown_camp != 0
        item_camps[events.shown[sided]] = events.shown_camp[sided]
        return Group(events, np.array([person.bot for person in self.people]), item_camps)


class Gathered(NamedTuple):
    parts: list[Part]  # the largest first
    left_out: list[str]  # a sentence for each file, which names no folder of this machine


def gather(paths: Sequence[Path]) -> Gathered:
    paths = [expanded(path) for path in paths]
    for path in paths:
        if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on an odd name)
            raise ParisError(f"There is no file or folder {path}.")
    files = find_files(paths)
    left_out = [f"{name} is not a session." for name in _other_files(paths, list(files.values()))]
    parts: dict[str, Part] = {}
    originals: dict[int, str] = {}
    n_people = n_events = 0
    for name, path in sorted(files.items(), key=lambda file: _in_order(file[0])):
        try:
            session = Session(path)
            header = session.header
            n_people, n_events = n_people + len(header.users), n_events + session.size
            if n_people > MOST_PEOPLE or n_events > MOST_EVENTS:
                break
            events = session.events()
        except ParisError as error:
            left_out.append(plain(str(error).replace(str(path), name)))
            continue
        # Two people can make the same moves, but not at the same microseconds.
        original = originals.setdefault(hash((header.fingerprint, events.time.tobytes())), name)
        if original != name:
            left_out.append(f"{name} is a copy of {original}.")
            continue
        key = f"room {name}" if header.kind == "room" else header.fingerprint
        parts.setdefault(key, Part(header)).add(name, session, events)
    if n_people > MOST_PEOPLE or n_events > MOST_EVENTS:
        raise ParisError(
            f"A report holds up to {MOST_PEOPLE:,} people and {MOST_EVENTS:,} events, and these "
            "sessions have more; `paris replay --json` and `paris export` have no limit."
        )
    if not parts:
        raise ParisError(" ".join(["There is no session to report on.", *left_out]))
    return Gathered(sorted(parts.values(), key=lambda part: -len(part.people)), left_out)


def _person(name: str, header: Header, number: int, first: Events, simulated: bool) -> Participant:
    """In play there is a person at the keys, even if they let the simulated user rate."""
    user = header.users[number]
    if header.kind == "room":
        return Participant(user, plain(user), "", plain(str(first.condition or "")), simulated)
    name, role = name.removesuffix(".parquet"), user_title(user, header.user_names[number])
    if header.kind == "play":
        return Participant(user, name, role, "", False)
    return Participant(user, name, role, plain(f"{first.recommender}, λ {first.discovery:g}"), True)


def _in_order(name: str) -> str:
    """So that 2 comes before 10, and "ana" before "ana (1)"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.removesuffix(".parquet").lower())


def _other_files(paths: Sequence[Path], found: Sequence[Path]) -> Iterator[str]:
    """What else lies among the hand-ins, such as a session in a zip file."""
    sessions = set(map(os.path.realpath, found))
    for folder in filter(Path.is_dir, paths):
        for file in sorted(folder.rglob("[!.]*")):
            ours = file.suffix == ".html" or (file.parent / DATABASE).exists()
            if file.is_file() and not ours and os.path.realpath(file) not in sessions:
                yield plain(file.relative_to(folder).as_posix())
