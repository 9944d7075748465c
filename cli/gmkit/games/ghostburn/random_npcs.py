"""Ghostburn NPCs at random, for a neon city. The weapons are gmkit's own, not the game's."""

from itertools import product

from gmkit.errors import InputError
from gmkit.games.common.random_npcs import Below, NpcTables, entries, pick
from gmkit.games.common.written import Keys
from gmkit.games.ghostburn import schema, tables

_WEAPONS = {
    "typical": (
        {"name": "printed pistol", "type": "light pistol", "damage": "3/5/8"},
        {"name": "box cutter", "type": "short blade", "damage": "2/4/6"},
        {"name": "length of pipe", "type": "blunt", "damage": "3/5/7"},
    ),
    "professional": (
        {"name": "service pistol", "type": "heavy pistol", "damage": "5/8/12"},
        {"name": "compact SMG", "type": "SMG", "damage": "4/6/10", "burst": "6/9/14"},
        {"name": "machete", "type": "long blade", "damage": "5/8/11"},
    ),
    "elite": (
        {"name": "assault carbine", "type": "rifle", "damage": "7/11/16", "burst": "9/14/20"},
        {"name": "breaching shotgun", "type": "shotgun", "damage": "8/12/17"},
    ),
    "ultra": (
        {"name": "prototype rifle", "type": "rifle", "damage": "10/15/22", "burst": "12/18/26"},
        {"name": "wrist blades", "type": "aug blade", "damage": "9/14/21"},
    ),
}


def roll_traits(keys: Keys, below: Below) -> Keys:
    """Pick the traits that are left out so that they make a Threat in the tier."""
    tier = keys.get("tier")
    if tier not in tables.TIERS or "threat" in keys:
        return keys
    all_wits = [keys["wits"]] if "wits" in keys else list(tables.LADDER)
    all_forts = [keys["fort"]] if "fort" in keys else list(tables.LADDER)
    is_settled = "strong" in keys or ("wits" in keys and "fort" in keys)
    strengths = [keys.get("strong", False)] if is_settled else [False, True]
    fitting = []
    for wits, fort, strong in product(all_wits, all_forts, strengths):
        traits: Keys = {"wits": wits, "fort": fort}
        if strong:
            traits["strong"] = True
        if schema.threat_of(traits) in tables.TIERS[tier]:
            fitting.append(traits)
    if not fitting:
        raise InputError(f"Those traits cannot make a Threat in the {tier} tier. Leave one out.")
    return keys | pick(fitting, below)


def _stats(given: Keys, tier: str, below: Below) -> Keys:
    if not tier and not given.keys() & {"threat", *tables.TRAITS}:
        tier = pick(("typical", "typical", "professional"), below)
    stats = roll_traits({**given, "tier": tier}, below) if tier else dict(given)
    if "threat" not in stats:
        for trait in tables.TRAITS:
            stats.setdefault(trait, pick(("easy", "moderate", "hard"), below))
    weapon = pick(_WEAPONS[schema.tier_of(schema.threat_of(stats))], below)
    return {"weapons": [weapon], **stats}


TABLES = NpcTables(
    tiers=tuple(tables.TIERS),
    given_names=entries("""
        Adaeze; Arjun; Bao; Bex; Cass; Chiyo; Dax; Dmitra; Echo; Enzo; Farah; Fitz; Gio; Hana;
        Imani; Ivo; Jax; Juno; Kenji; Kit; Lux; Lupe; Mako; Mirek; Nika; Nyx; Oba; Pax; Priya; Quin;
        Rafa; Rue; Sable; Suki; Teo; Uma; Vik; Wen; Yuri; Zed
    """),
    surnames=entries("""
        Afterimage; Backdoor; Blackout; Bluescreen; Breaker; Cachet; Chrome; Coldboot; Deadlink;
        Dialtone; Downlink; Firewall; Flatline; Fuse; Gridlock; Halogen; Hardline; Hotwire; Jitter;
        Kilowatt; Latency; Lowbeam; Mainframe; Nightrate; Null; Offgrid; Overclock; Packet; Payload;
        Proxy; Redshift; Scanline; Sidechannel; Solder; Static; Tripwire; Undervolt; Uptime;
        Wetware; Zeroday
    """),
    looks=entries("""
        mismatched camera eyes; a raincoat that plays adverts; a jaw of bare carbon;
        a corporate logo, badly lasered off; fibre-optic hair; a tailored suit and no shoes;
        a secondhand arm with someone else's tattoo; mirrored lenses, one cracked;
        a courier's bag, chained on; stim patches up both arms; a filter mask with painted teeth;
        a face bought from a catalogue; ports taped over at the neck; a tiny drone on one shoulder;
        armor under a school blazer; nails that show the time; a clinic bracelet, still on;
        dazzle paint against cameras; a voice box worn as a pendant; scorched fingertips;
        three phones on a bandolier; a real leather jacket; a court-ordered ankle tag;
        skin too smooth to be original
    """),
    manners=entries("""
        is always on another call; prices everything in sight; talks in slogans;
        will not say a real name; records every conversation; chews a dead data chip;
        sits facing the door; freezes now and then to update; is polite only to machines;
        name-drops fixers; tries to sell you something; has not slept in days;
        argues with an assistant that no one else hears; wipes whatever was touched;
        wants payment first; misses a neighbourhood that was demolished; quotes the small print;
        smiles on a delay; asks who sent you, twice; bets on anything; trusts only paper;
        speeds up when lying; treats threats as job offers; feeds every stray
    """),
    stats=_stats,
    complete=roll_traits,
)
