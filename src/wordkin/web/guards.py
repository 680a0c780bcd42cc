"""What stands before every route: who is asking, from where, and how much they may send."""

import ipaddress
import secrets
import socket
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wordkin.formats.limits import MEGABYTE

LOOPBACK = "127.0.0.1"
LARGEST_UPLOAD = 200 * MEGABYTE
LARGEST_REQUEST = MEGABYTE  # anything but the editor's files
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Access:
    """The editor's secret, and the names by which the server may be called."""

    def __init__(self, host: str = LOOPBACK) -> None:
        self.secret = secrets.token_urlsafe(24)
        self.is_local = _is_loopback(host)
        own = socket.gethostname().lower()
        self._names = {host.lower(), own, f"{own}.local"}

    def is_secret(self, offered: str) -> bool:
        return secrets.compare_digest(offered.encode(errors="replace"), self.secret.encode())

    def is_own_host(self, header: str) -> bool:
        """Another site can point its name at this computer, but it cannot own a bare address."""
        try:
            name = urlsplit(f"//{header}").hostname or ""
        except ValueError:
            return False
        if self.is_local or _is_loopback(name):
            return _is_loopback(name)
        return name in self._names or _is_address(name)


def cookie_name(request: Request, purpose: str) -> str:
    """Browsers share cookies among a computer's ports, and two projects may be open at once."""
    _, port = request.scope.get("server") or ("", 0)
    return f"wordkin-{purpose}-{port}"


class Guards:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request, app = Request(scope), self._app
        is_editor = self._access.is_secret(request.cookies.get(cookie_name(request, "editor"), ""))
        request.state.is_editor = is_editor
        if not self._access.is_own_host(request.headers.get("host", "")):
            app = PlainTextResponse("Open the address that wordkin printed.", 400)
        elif request.method not in ("GET", "HEAD") and _is_cross_site(request):
            app = PlainTextResponse("Another site may not send anything to wordkin.", 403)
        has_files = request.headers.get("content-type", "").startswith("multipart/")
        limit = LARGEST_UPLOAD if is_editor and has_files else LARGEST_REQUEST
        return await app(scope, _limited(request, receive, limit), _with_headers(scope, send))


def _is_cross_site(request: Request) -> bool:
    """Browsers send one of these two headers. Other programs have no one's cookies to misuse."""
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("origin")
    return origin is not None and origin.partition("://")[2] != request.headers["host"]


def _limited(request: Request, receive: Receive, limit: int) -> Receive:
    """Count what arrives, since a request need not say how long it is."""
    stated, received = request.headers.get("content-length", ""), 0

    def check(size: int) -> None:
        if size > limit:
            raise HTTPException(
                413, f"That is over the limit of {limit // MEGABYTE} MB. Send it in smaller parts."
            )

    async def receive_within_limit() -> Message:
        nonlocal received
        check(int(stated) if stated.isdecimal() else 0)
        message = await receive()
        received += len(message.get("body", b""))
        check(received)
        return message

    return receive_within_limit


def _with_headers(scope: Scope, send: Send) -> Send:
    # A word that is restricted tomorrow must not linger in a browser's cache.
    caching = "max-age=86400" if scope["path"].startswith("/static/") else "no-store"

    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update(HEADERS | {"Cache-Control": caching})
        await send(message)

    return send_with_headers


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def _is_loopback(name: str) -> bool:
    return name == "localhost" or (_is_address(name) and ipaddress.ip_address(name).is_loopback)
