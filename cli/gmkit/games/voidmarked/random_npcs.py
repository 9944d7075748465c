"""Voidmarked NPCs at random, for a dark future among the stars."""

from gmkit.games.common.random_npcs import Below, NpcTables, entries, pick
from gmkit.games.common.written import Keys
from gmkit.games.voidmarked import schema

_STAT_RANGE = {"minor": range(4), "named": range(2, 7)}
_WEAPONS = {
    "minor": (
        {"name": "pry bar", "damage": 3},
        {"name": "hull knife", "damage": "1d4+1"},
        {"name": "shock rod", "damage": 4},
        {"name": "slug pistol", "ranged": True, "damage": "1d6"},
        {"name": "rivet gun", "ranged": True, "damage": 3},
    ),
    "named": (
        {"name": "boarding sabre", "damage": "1d8+2"},
        {"name": "breaching maul", "damage": "2d6"},
        {"name": "duelling pistol", "ranged": True, "damage": "1d8+1"},
        {"name": "coil carbine", "ranged": True, "damage": "1d10+1"},
    ),
}


def _stats(given: Keys, tier: str, below: Below) -> Keys:
    tier = tier or "minor"
    stats = {stat: pick(_STAT_RANGE[tier], below) for stat in schema.STATS} | given
    shoots = stats["dexterity"] > stats["strength"]
    suited = [weapon for weapon in _WEAPONS[tier] if ("ranged" in weapon) == shoots]
    return {"tier": tier, "weapons": [pick(suited, below)], **stats}


TABLES = NpcTables(
    tiers=tuple(_STAT_RANGE),
    given_names=entries("""
        Aldric; Anseth; Bastra; Brannoc; Caldus; Corvina; Dessa; Dravic; Edda; Emeric; Fenna; Galt;
        Halvia; Hesper; Idris; Ilsabet; Jorun; Kasimir; Lio; Lucan; Maelis; Merrow; Nadir; Noor;
        Odalys; Orrin; Perpetua; Quill; Rhoswen; Ruvan; Sabeth; Soren; Tavish; Thessaly; Ulric;
        Ursel; Vesna; Wystan; Yevka; Zoric
    """),
    surnames=entries("""
        Ashgrave; Blackkeel; Brightscar; Cindermoor; Coldwake; Dimmerlane; Driftmark; Duskhollow;
        Emberlock; Farreach; Frostvane; Gravewell; Greyhull; Halflight; Harrowgate; Ironvow;
        Keelborn; Lanternjaw; Longdark; Mournhold; Nightferry; Oathwell; Palewatch; Quenchfire;
        Riftward; Rustmantle; Saltvein; Shardwick; Slagholm; Starless; Stillorbit; Tallowmere;
        Thornvault; Umberline; Vaultwright; Voidsend; Waneborn; Wrackham; Yarrowdeep; Zenithfall
    """),
    looks=entries("""
        vacuum burns on both hands; a pressure suit patched with prayer cloth;
        one eye clouded by starlight; a shaved head inked with jump routes; a dead fleet's medals;
        tall and thin from low gravity; a breathing mask that clicks; frost scars at the collar;
        an officer's coat, two sizes too large; teeth capped with hull steel; a brand half cut away;
        grey dust in every crease; a reliquary on a chain; magnetic boots, never switched off;
        a shadow that lags a little; fingers black with engine oil; a veil of fine wire;
        a convict's number on the neck; spotless white gloves; a brass brace on one leg;
        hair braided with cable; a cracked visor, always down; a ring of other people's keys;
        veins that glow faintly
    """),
    manners=entries("""
        counts the exits aloud; whispers, as if air were rationed; will not face a window;
        quotes regulations that no longer exist; hums an engine's note; bargains over everything;
        calls everyone by a rank; knocks twice on each hatch; answers a question late;
        laughs at bad news; keeps a tally of favours; blesses each weapon before use;
        distrusts anyone born on a planet; eats while talking; speaks of the dead as present;
        never gives a straight number; apologises before a threat; listens to the walls;
        asks what year it is; is tired of being right; flinches at silence; collects last words;
        stands too close; checks the air gauge every minute
    """),
    stats=_stats,
)
