"""What Ghostburn's rules refuse."""

from gmkit.errors import InputError
from gmkit.games.ghostburn.tables import SPRAY
from gmkit.words import listing, spaced


class SprayError(InputError):
    def __init__(self, trick: str, targets: int) -> None:
        limits = listing((f"{spaced(name)} takes {most}" for name, most in SPRAY.items()), "and")
        super().__init__(
            f"{spaced(trick).capitalize()} cannot Spray {targets}: {limits}. See --trick."
        )
