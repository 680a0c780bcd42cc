"""How many things can run at once."""

import os


def usable_cores() -> int:
    """Those that this process may use, which in a container can be far fewer than there are."""
    affinity = getattr(os, "sched_getaffinity", None)  # which Windows and macOS lack
    return len(affinity(0)) if affinity else os.cpu_count() or 1
