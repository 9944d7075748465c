from gmkit.games.common.game import CharacterRules, up_or_down

RULES = CharacterRules(lambda block, house: up_or_down(block.keys.get("grit", 6), block.wounds))
