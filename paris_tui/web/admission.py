"""Who gets in: the room's code, its join link, and the signed cookie that either one earns."""

import asyncio
import hmac
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from importlib.resources import files
from typing import Self
from urllib.parse import parse_qsl, urlencode

from paris_tui.web.limits import GUESS_BURST, GUESS_RATE, GUESS_WAIT, MOST_SEATS, Allowance, Refusal

IDS = ("PROLIFIC_PID", "STUDY_ID", "SESSION_ID")
_ID = re.compile(r"[A-Za-z0-9][\w.@-]{0,99}", re.ASCII)


@dataclass(frozen=True)
class Ticket:
    """A cookie's content. It proves that its holder had the code, so nothing need be stored
    until they take a seat, which `key` then names."""

    key: str = field(default_factory=lambda: secrets.token_hex(16))
    simulated: bool = False
    ids: Mapping[str, str] = field(default_factory=dict)


def ids_in(query: Mapping[str, str]) -> dict[str, str]:
    """A placeholder that was never filled in must not put everybody in one seat."""
    given = {name.upper(): value.strip() for name, value in query.items()}
    ids = {name: given[name] for name in IDS if given.get(name)}
    for name, value in ids.items():
        if not _ID.fullmatch(value):
            raise Refusal(400, f"The {name} in this link is not an id. Tell the researcher.")
    return ids


class Admission:
    def __init__(self, code: str, secret: str) -> None:
        self.code, self.secret = code, secret
        self.link = f"{code}-{self._signature('link')[:10]}"
        self.cookie_name = f"seat-{self._signature('name')[:8]}"  # rooms on one host share cookies
        self._guesses = Allowance(GUESS_RATE, GUESS_BURST)
        self.ticket = lru_cache(MOST_SEATS)(self._ticket)  # each phone shows its own every 2 s

    @classmethod
    def new(cls) -> Self:
        words = files(__package__).joinpath("code_words.txt").read_text("utf-8").upper().split()
        first, second = secrets.SystemRandom().sample(words, 2)
        return cls(f"{first}-{second}-{10 + secrets.randbelow(90)}", secrets.token_hex(32))

    async def admits(self, typed: str) -> bool:
        """After many wrong codes every code waits its turn, or speed would give the right one away.

        The link is too long to guess, so it never waits. No address is looked at.
        """
        if _same(typed, self.link):
            return True
        wait = self._guesses.wait()
        if wait > GUESS_WAIT:
            raise Refusal(429, "Too many wrong codes were tried. Scan the QR code, or try again.")
        right = _same(typed, self.code)
        if not right:
            self._guesses.spend()
        await asyncio.sleep(wait)
        return right

    def cookie(self, ticket: Ticket) -> str:
        fields = {"key": ticket.key, "simulated": "1" * ticket.simulated, **ticket.ids}
        text = urlencode(fields).encode().hex()
        return f"{text}.{self._signature(text)}"

    def _ticket(self, cookie: str) -> Ticket | None:
        text, _, signature = cookie.partition(".")
        if not cookie.isascii() or not hmac.compare_digest(signature, self._signature(text)):
            return None
        fields = dict(parse_qsl(bytes.fromhex(text).decode()))
        return Ticket(fields.pop("key"), bool(fields.pop("simulated", "")), fields)

    def _signature(self, text: str) -> str:
        return hmac.digest(self.secret.encode(), text.encode(), "sha256").hex()[:32]


def _same(typed: str, code: str) -> bool:
    """Letter case, spaces and dashes do not matter."""
    return hmac.compare_digest(*(re.sub("[^A-Z0-9]", "", each.upper()) for each in (typed, code)))
