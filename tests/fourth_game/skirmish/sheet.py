from gmkit.games.common.wording import Sheet


def sheet(block, target, flags, house):
    ac = f"AC {block.stats.get('ac', 10)}"
    return Sheet("fighter", ac, ac, [], [], {})
