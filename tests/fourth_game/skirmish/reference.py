from gmkit.games.common.display import Entry, Topic


def topics(house):
    return [Topic("attacks", [Entry("attack", "A d20 that meets the armour class hits.")])]
