from gmkit.games.common.display import Sheet


def sheet(block, target, flags, house):
    ac = f"AC {block.keys.get('ac', 10)}"
    return Sheet("fighter", ac, ac, [], [], {})
