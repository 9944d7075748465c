"""METTLE NPCs at random. The game has no one setting, so these suit most."""

from gmkit.games.common.random_npcs import Below, NpcTables, entries, pick
from gmkit.games.common.written import Keys
from gmkit.games.mettle import schema, tables

_WEAPONS = ("club", "knife", "hatchet", "spear", "axe", "sword", "quarterstaff", "bow", "sling")


def _stats(given: Keys, tier: str, below: Below) -> Keys:
    if "extra" in given:
        stats: Keys = {}
    elif tier == "detailed" or given.keys() & set(schema.ATTRIBUTES):
        stats = {attribute: pick((2, 3, 3, 4, 4, 5), below) for attribute in schema.ATTRIBUTES}
    else:
        stats = {"extra": f"{pick((2, 3, 3, 4), below)}D+{pick((2, 3, 3, 4), below)}"}
    name = pick(_WEAPONS, below)
    weapon = {part: value for part, value in tables.WEAPONS[name].items() if value}
    return {**stats, "weapons": [{"name": name, **weapon}], **given}


TABLES = NpcTables(
    tiers=("extra", "detailed"),
    given_names=entries("""
        Abner; Alba; Barnaby; Bettany; Cormac; Clover; Dunstan; Delphine; Ewan; Elsbeth; Fergus;
        Freya; Gideon; Greta; Hob; Hester; Ivor; Isolde; Jasper; Jessamy; Kell; Leofric; Linnet;
        Mabon; Maud; Niall; Nessa; Osric; Ottilie; Piers; Posy; Rafe; Rowena; Silas; Sybil; Tobias;
        Tilda; Ulla; Wilmot; Yara
    """),
    surnames=entries("""
        Applegarth; Barleymow; Bellwether; Brackwater; Candlewick; Coppergate; Crowfoot; Dunnock;
        Eelbrook; Fallowfield; Ferrybank; Flintlock; Gallowglass; Goosegreen; Hartshorn; Hedgerow;
        Inkhorn; Kettleby; Larkspur; Longacre; Marlpit; Millrace; Nettlebed; Oxbow; Pennywhistle;
        Quarrystone; Ravenscar; Rushlight; Saltmarsh; Sheepwash; Stonecrop; Tanglewood; Thistledown;
        Tinderbox; Underbough; Wainscot; Weatherall; Whinmoor; Woolsack; Yewtree
    """),
    looks=entries("""
        a nose broken more than once; fine boots and a ragged coat; ink to the wrists;
        a sunburnt neck; a hat with a fresh hole in it; two missing fingers; a streak of white hair;
        mud to the knees; a wedding ring on a string; shoulders like a door; a borrowed uniform;
        a smell of woodsmoke; spectacles mended with thread; a gap-toothed grin; mourning black;
        a dog at heel; freckles and a fresh black eye; a scarf in any weather; a carved cane;
        pockets that clink; an old rope scar; a wilting buttonhole; flour in the eyebrows;
        a pack far too heavy
    """),
    manners=entries("""
        has a proverb for everything; whittles while listening; agrees too quickly;
        remembers every slight; asks after your mother; cannot whisper; counts coins twice;
        tells the same story differently; is new to the job; looks at the sky before answering;
        swears by odd saints; offers food first; takes jokes literally; hates to be hurried;
        boasts of a famous cousin; fidgets with a key; finishes other people's sentences;
        expects the worst, cheerfully; will not shake hands; knows a shortcut;
        is sorry about all this; whistles when afraid; keeps a promise to the letter;
        wants to be somewhere else
    """),
    stats=_stats,
)
