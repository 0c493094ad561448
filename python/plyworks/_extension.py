"""The choice of the native module. A package with games of its own brings one, which has the built-in games too."""

import os
import sys
from importlib.metadata import entry_points

GROUP = "plyworks.native"
SETTING = "PLYWORKS_NATIVE"


def choose() -> None:
    """Put the installed or the named module in the place of our own. It must run before that is imported."""
    offers = {offer.name: offer for offer in entry_points(group=GROUP)}
    name = os.environ.get(SETTING) or " or ".join(sorted(offers)) or "none"
    if name in offers:
        sys.modules[f"{__package__}._native"] = offers[name].load()
    elif name != "none":
        raise ImportError(f"set {SETTING} to choose the games: {' or '.join([*sorted(offers), 'none'])}")


choose()
