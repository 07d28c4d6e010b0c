"""A large party, for the tests that need groups and people who are busy."""

CLASSES = ["Fighter", "Thief", "Cleric", "Magic-User", "Dwarf", "Elf", "Halfling"]
GROUPS = {
    "Delvers": ["Brannoc", "Wren", "Odile", "Maro", "Dagna", "Ilyr", "Tobin"],
    "Marsh Company": ["Agnethe", "Hesper", "Corwin", "Ysolt", "Ragna", "Fenn", "Ulric"],
}
PORTERS = ["Pip", "Gorm", "Nib", "Mott"]


def open_table(site, rules="by-the-book"):
    """Fourteen characters and four porters, with B/X's chances. Maro, Ysolt, Fenn and Ilyr are away."""
    table = site.api.start(rules, book="bx")
    scores = {"str": 16, "dex": 13, "cha": 14}
    ids = {}
    for group, names in GROUPS.items():
        for name, calling in zip(names, CLASSES, strict=True):
            ids[name] = table.add(name, calling, level=3, group=group, abilities=scores, gold=1_000)
    for name in PORTERS:
        ids[name] = table.add(name, "", group="Porters", gold=0)
    in_town = [ids[name] for name in ("Maro", "Ysolt", "Fenn", "Ilyr")]
    table.post("/absences", characters=in_town, status="away", until=9, reason="in town")
    return table
