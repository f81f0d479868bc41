"""Where a room listens, and the addresses that lead to it."""

import errno
import ipaddress
import socket
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from paris_tui.errors import ParisError

LOOPBACK, USUAL_PORT = "127.0.0.1", 8042
# Adapters of containers, virtual machines and VPNs, which a phone cannot reach.
_VIRTUAL = ("br-", "bridge", "docker", "tailscale", "tap", "tun", "utun", "v", "wg", "zt")


class Address(NamedTuple):
    url: str  # the join link
    short: str  # where to type the code
    local: str  # the join link on this machine


def listen(port: int | None, lan: bool) -> socket.socket:
    """With no port asked for, the usual one, or any if that is taken."""
    if port is None:
        with suppress(ParisError):
            return listen(USUAL_PORT, lan)
    try:
        return socket.create_server(("" if lan else LOOPBACK, port or 0), backlog=1024)
    except OSError as error:
        why = "another program is using it" if error.errno == errno.EADDRINUSE else error.strerror
        raise ParisError(f"Cannot listen on port {port}: {why}. Choose another --port.") from None


def is_web_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def public_root(url: str) -> str:
    """--public-url, checked, with a slash at its end."""
    if not is_web_address(url) or set(url) & set("?#{} "):
        raise ParisError(f"--public-url must be like https://example.org/room, not {url!r}.")
    return urlsplit(url).geturl().rstrip("/") + "/"


def lan_hosts() -> list[str]:
    """This machine's addresses on its networks, the likeliest first."""
    import psutil

    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), not name.lower().startswith("w"), each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
        if not ((ip := ipaddress.ip_address(each.address)).is_loopback or ip.is_link_local)
    ]
    return [host for *_, host in sorted(found)]


def address_of(listener: socket.socket, root: str | None, link: str) -> Address:
    host, port = listener.getsockname()
    if not root:
        hosts = [] if host == LOOPBACK else lan_hosts()
        root = f"http://{(*hosts, LOOPBACK)[0]}:{port}/"
    short = root.removeprefix("http://").rstrip("/")
    return Address(root + link, short, f"http://{LOOPBACK}:{port}/{link}")
