"""A small fight in each game, which several tests share."""

VOIDMARKED = (
    "pc new Mara --str 4 --dex 2 --phys 2 --weapon axe,damage=1d8+2 --weapon pistol,ranged,damage=1d6 --add",
    "pc new Oskar --str 2 --dex 4 --weapon bow,ranged,damage=1d6 --add",
    "npc new 'Captain Vorr' --named --str 4 --dex 2 --phys 4 --weapon sabre,damage=5 --tag boss --add",
    "npc new 'Dock Thug' --str 2 --dex 1 --phys 2 --weapon club,damage=3 --count 3 --add",
)
"""Mara has 24 health and Defence 2, Oskar 20 and 2, Vorr 28 and 3; a thug 9, TN 9, Attack Value 8."""
GHOSTBURN = (
    "pc new Rook --bonus 6 --hp 30 --weapon 'viper,damage=8/12/18,type=heavy pistol' --add",
    "pc new Wren --bonus 4 --hp 30 --armor 'soft armor' --weapon 'knife,damage=2/4/6,type=short blade' --add",
    "npc new Guard --threat 8 --weapon buzzer,type=SMG,damage=4/7/11,burst=6/9/16,auto=8/13/20 --count 2 --add",
)
METTLE = (
    "pc new Bryn --poise 5 --frame 2 --weapon blade,hit=1,dm=2 --add",
    "pc new Cole --nature 3 --add",
    "npc new Guard --extra 3D+3 --weapon baton --count 2 --add",
)
"""Bryn has 8 Mettle and Soak 2, Cole 6 and 3, a guard 3 and 3."""
