"""Templates and assets. Everything put into a template is escaped."""

import hashlib
from importlib.resources import files
from typing import Any

import jinja2

from paris_tui.camps import CAMPS


def _asset(name: str) -> bytes:
    return files(__package__).joinpath("assets", name).read_bytes()


def _colours() -> bytes:
    light = "".join(f"--{each.name}:{each.colour_on_light};" for each in CAMPS.values())
    dark = "".join(f"--{each.name}:{each.colour};" for each in CAMPS.values())
    return f":root{{{light}}}@media(prefers-color-scheme:dark){{:root{{{dark}}}}}\n".encode()


ASSETS = {
    "room.css": (_colours() + _asset("room.css"), "text/css"),
    "room.js": (_asset("room.js"), "text/javascript"),
    "icon.svg": (_asset("icon.svg"), "image/svg+xml"),
}

_templates = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.globals["CAMPS"] = CAMPS
# In each asset's address, so that a phone may keep it until it changes.
_templates.globals["edition"] = hashlib.sha256(repr(ASSETS).encode()).hexdigest()[:8]


def render(page: str, **values: Any) -> str:
    """The template `page`.html. It names itself in <main>, for the script."""
    return _templates.get_template(f"{page}.html").render(page=page, **values)
