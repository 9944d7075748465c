"""What Ghostburn's contests change beyond health and conditions."""

from gmkit.games.common.contest import StatChange
from gmkit.games.ghostburn.schema import Stats
from gmkit.record import replace


class SetAttitude(StatChange):
    attitude: str

    def changed(self, stats: Stats) -> Stats:
        return replace(stats, attitude=self.attitude)


class SetJam(StatChange):
    weapon: str
    is_jammed: bool

    @property
    def waits_for_apply(self) -> bool:
        """A jam that the attacker has cleared follows from the throw itself."""
        return self.is_jammed

    def changed(self, stats: Stats) -> Stats:
        others = tuple(name for name in stats.jammed if name != self.weapon)
        return replace(stats, jammed=(*others, self.weapon) if self.is_jammed else others)
