"""A visitor without a browser, who knows a room only by its pages and their forms."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import Self

import aiohttp
from yarl import URL

# Parsing all of a reveal would cost a bot more than drawing it costs the room.
_NEEDED = re.compile("<main .*?>|<form .*?</form>", re.DOTALL)


@dataclass
class Form:
    hidden: dict[str, str] = field(default_factory=dict)
    choices: dict[str, list[str]] = field(default_factory=dict)  # of each control that is enabled
    title: str = ""


class Page(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.name, self.sequence, self.stage = "", 0, ""
        self._forms: list[Form] = []
        self._in_title = False
        self.feed(html)

    def forms(self, action: str) -> list[Form]:
        return [form for form in self._forms if form.hidden.get("do") == action]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag == "main":
            self.name, self.stage = given["data-page"], given.get("data-stage", "")
            self.sequence = int(given.get("data-seq", 0))
        elif tag == "form":
            self._forms.append(Form())
        elif not self._forms or "disabled" in given:
            return
        elif given.get("type") == "hidden":
            self._forms[-1].hidden[given["name"]] = given["value"]
        elif tag in ("button", "input") and "name" in given:
            self._forms[-1].choices.setdefault(given["name"], []).append(given.get("value", ""))
        elif "title" in given.get("class", "").split():
            self._in_title = True

    def handle_endtag(self, tag: str) -> None:
        self._in_title = False

    def handle_data(self, data: str) -> None:
        if self._in_title:
            self._forms[-1].title += data


class Phone:
    """With `script` it posts as the room's own script does, and otherwise as a plain form does.

    A refusal raises aiohttp.ClientResponseError, and leaves `page` as it was.
    """

    def __init__(self, link: str, script: bool = True) -> None:
        self.page = Page("")
        self._link, self._home = URL(link), URL(link).join(URL("./"))
        self._http = aiohttp.ClientSession(
            cookie_jar=aiohttp.CookieJar(unsafe=True),  # which keeps a numeric address's cookies
            headers={"Paris-Script": "1"} if script else None,
            raise_for_status=True,
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._http.close()

    async def join(self, simulated: bool = False) -> Page:
        return await self._open(
            "GET", self._link.update_query({"simulated": 1} if simulated else {})
        )

    async def reload(self) -> Page:
        return await self._open("GET", self._home)

    async def submit(self, form: Form, **fields: str) -> Page:
        return await self._open("POST", self._home, form.hidden | fields)

    async def is_behind(self) -> bool:
        """Whether the host has moved the room on since this page was drawn."""
        async with self._http.get(self._home / "stage") as response:
            return await response.text() != self.page.stage

    async def _open(self, method: str, url: URL, fields: dict[str, str] | None = None) -> Page:
        async with self._http.request(method, url, data=fields) as response:
            self.page = Page("".join(_NEEDED.findall(await response.text())))
        return self.page
