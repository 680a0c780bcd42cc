"""`wordkin serve`: the workbench."""

from typing import Annotated

import typer

from wordkin.cli.console import notice, say
from wordkin.cli.options import HERE, ProjectFolder, open_project


def serve(
    folder: ProjectFolder = HERE,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="N", help="8000 if it is free; 0 picks one."),
    ] = None,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets in others on your network.")
    ] = "127.0.0.1",
    open_browser: Annotated[
        bool, typer.Option("--open", help="Open the editor's link in your browser.")
    ] = False,
) -> None:
    """Open the workbench, for use in a web browser."""
    import webbrowser
    from threading import Thread

    from wordkin.web.server import Addresses, run_server

    def announce(addresses: Addresses) -> None:
        say(
            f"Open {addresses.visitors} in your browser to read the public entries.",
            f"The editor's link, to keep to yourself: {addresses.editor}",
            "Press Ctrl+C here to stop.",
        )
        if not addresses.is_local:
            notice("Anyone on your network can read the public entries. Nothing is encrypted.")
        if open_browser:  # some browsers hold up whoever starts them
            Thread(target=webbrowser.open, args=[addresses.editor], daemon=True).start()

    run_server(open_project(folder), host, port, announce)
