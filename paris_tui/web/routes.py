"""What each address does. All are at one depth, so that every link can be relative."""

from urllib.parse import urlsplit

from aiohttp import web

from paris_tui.web.admission import IDS, Ticket, ids_in
from paris_tui.web.forms import check_own, submit
from paris_tui.web.guards import form_of, page
from paris_tui.web.limits import Refusal
from paris_tui.web.pages import consent_page, page_for, reveal_page, stage_of
from paris_tui.web.person import Person
from paris_tui.web.rendering import ASSETS, render
from paris_tui.web.room import Room

COOKIE_SECONDS = 30 * 24 * 3600


class Routes:
    """A page is drawn first, and sent once all that it shows is on the disk."""

    def __init__(self, room: Room, public_url: str | None) -> None:
        self._room, self._admission, self._public = room, room.admission, urlsplit(public_url or "")

    def under(self, root: str) -> list[web.RouteDef]:
        async def with_slash(_: web.Request) -> web.Response:
            return _see(root)

        return [
            web.get(root, self.home, allow_head=False),
            web.post(root, self.act),
            web.get(root + "stage", self.stage),
            web.get(root + "reveal", self.reveal),
            web.get(root + "leave", self.leave),
            web.get(root + "left", self.left),
            *(web.get(root + name, self.asset) for name in ASSETS),
            *([web.get(root.rstrip("/"), with_slash)] if root != "/" else []),
            web.get(root + "{code:[A-Za-z0-9 -]+}", self.enter),
        ]

    async def enter(self, request: web.Request) -> web.Response:
        """A seat is taken only when the cookie comes back, so a link's preview takes none."""
        room = self._room
        if not await self._admission.admits(
            request.match_info.get("code") or request.query["code"]
        ):
            return page(render("code", wrong=True), 403)
        ids = ids_in(request.query) if room.study else {}
        ticket = self._ticket(request)
        if not ticket or (ids and ids.get(IDS[0]) != ticket.ids.get(IDS[0])):
            ticket = Ticket(simulated="simulated" in request.query, ids=ids)
        return self._with_cookie(request, _see("./"), ticket)

    async def home(self, request: web.Request) -> web.Response:
        if "code" in request.query:
            return await self.enter(request)
        if not (ticket := self._ticket(request)):
            return page(render("code", wrong=False))
        person = self._seated(ticket)
        if not person and self._room.study:
            self._room.check_space()
            return page(consent_page(self._room.study))
        await self._room.writable()
        return await self._once_saved(page_for(self._room, person or self._room.join(ticket)))

    async def act(self, request: web.Request) -> web.Response:
        room, form = self._room, await form_of(request)
        if not (ticket := self._ticket(request)):
            return page(render("code", wrong=False), 403)
        await room.writable()
        person = self._seated(ticket)
        if form.get("do") == "withdraw":
            if person:
                check_own(person, form)
                room.withdraw(person)
            await room.store.saved()
            return self._with_cookie(request, _see("left"), None)
        if not person and room.study and form.get("do") == "consent":
            person = room.join(ticket)
        elif not person:
            raise Refusal(403, "You have no seat in this room, so that was not saved.")
        elif unfinished := submit(room, person, form):
            return await self._once_saved(page_for(room, person, form), unfinished)
        if "Paris-Script" in request.headers:
            return await self._once_saved(page_for(room, person))
        await room.store.saved()
        return _see("./")

    async def stage(self, request: web.Request) -> web.Response:
        person = self._person(request)
        return web.Response(text=stage_of(self._room, person) if person else "")

    async def reveal(self, request: web.Request) -> web.Response:
        person = self._person(request)
        html = person and reveal_page(self._room, person)
        return await self._once_saved(html) if html else _see("./")

    async def leave(self, request: web.Request) -> web.Response:
        if not (person := self._person(request)):
            return _see("./")
        return page(render("leave", study=self._room.study, person=person))

    async def left(self, request: web.Request) -> web.Response:
        return _see("./") if self._person(request) else await self._once_saved(render("left"))

    async def asset(self, request: web.Request) -> web.Response:
        body, kind = ASSETS[request.path.rpartition("/")[2]]
        keep = {"Cache-Control": "max-age=86400"}
        return web.Response(body=body, content_type=kind, charset="utf-8", headers=keep)

    async def _once_saved(self, html: str, status: int = 200) -> web.Response:
        await self._room.store.saved()
        return page(html, status)

    def _ticket(self, request: web.Request) -> Ticket | None:
        return self._admission.ticket(request.cookies.get(self._admission.cookie_name, ""))

    def _person(self, request: web.Request) -> Person | None:
        ticket = self._ticket(request)
        return self._seated(ticket) if ticket else None

    def _seated(self, ticket: Ticket) -> Person | None:
        if person := self._room.holder(ticket):
            if person.allowance.wait():
                raise Refusal(429, "That is faster than this room allows. Wait, and try again.")
            person.allowance.spend()
        return person

    def _with_cookie(
        self, request: web.Request, response: web.Response, ticket: Ticket | None
    ) -> web.Response:
        proxied = request.host == self._public.netloc or "X-Forwarded-Proto" in request.headers
        response.set_cookie(
            self._admission.cookie_name,
            self._admission.cookie(ticket) if ticket else "",
            max_age=COOKIE_SECONDS if ticket else 0,
            path="",  # the browser takes the room's own, whatever a proxy made it
            httponly=True,
            samesite="Lax",  # Strict would lose the seat of whoever comes by a link
            secure=proxied and self._public.scheme == "https",
        )
        return response


def _see(location: str) -> web.Response:
    return web.Response(status=303, headers={"Location": location})
