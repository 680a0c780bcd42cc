"""Running the web app."""

import ipaddress
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import uvicorn
from threadpoolctl import threadpool_limits

from wordkin.errors import WordkinError
from wordkin.project import Project
from wordkin.web.app import create_app
from wordkin.web.guards import Access

USUAL_PORT = 8000
SECONDS_TO_STOP = 3


class Addresses(NamedTuple):
    visitors: str
    editor: str
    is_local: bool


def run_server(
    project: Project, host: str, port: int | None, announce: Callable[[Addresses], None]
) -> None:
    """Serve until interrupted. `announce` is called once the addresses can be opened."""
    if not project.folder.is_dir():
        raise WordkinError(
            f"There is no folder {project.folder.absolute()}. Check its name, or make it to start "
            "a new project there."
        )
    if project.versions():
        project.search("warm up")  # a project that cannot be searched fails here, not in the page
    threadpool_limits(1, "blas")  # requests have a core each, and idle BLAS threads spin
    access = Access(host)
    # No access log: what people look up is their own business.
    config = uvicorn.Config(
        create_app(project, access),
        log_level="warning",
        access_log=False,
        timeout_graceful_shutdown=SECONDS_TO_STOP,
    )
    with _listen(host, port) as listener, suppress(KeyboardInterrupt):
        # Otherwise each answer on a kept-alive connection waits 40 ms for an acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        announce(_addresses(listener, access))
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if port is None:  # another project may be open already
        with suppress(OSError):
            return socket.create_server((host, USUAL_PORT), family=family)
    try:
        return socket.create_server((host, port or 0), family=family)
    except OSError as error:
        raise WordkinError(
            f"Cannot serve on port {port or 0} of {host}. Another program may be using the port: "
            "choose another with --port, or leave that out. Any --host must be this computer."
        ) from error


def _addresses(listener: socket.socket, access: Access) -> Addresses:
    bound, port = listener.getsockname()[:2]
    address = ipaddress.ip_address(bound)
    shared = own = f"[{address}]" if address.version == 6 else bound
    if address.is_unspecified:  # the secret need not cross the network
        shared, own = socket.gethostname(), "localhost"
    editor = f"http://{own}:{port}/editor?key={access.secret}"
    return Addresses(f"http://{shared}:{port}/", editor, access.is_local)
