from campaign.errors import Forbidden, Missing
from skills.services.characters.sheet_chances import set_chance
from tests.factories import refused


def write(game, chance, member=None):
    set_chance(member=member or game.referee, character=game.wren, skill="Tracking", chance=chance)


def chances(game):
    return list(game.sheet(game.wren).character.chances.values())


def test_a_new_chance_replaces_the_old_and_the_same_one_logs_nothing(game):
    for chance in ("30%", "45%", "45%"):
        write(game, chance)
    assert chances(game) == ["45%"]
    assert game.log()[-2:] == [
        "Wren’s own chance in Tracking is 30%.",
        "Wren’s own chance in Tracking is 45%, not 30%.",
    ]


def test_an_empty_chance_takes_it_off_the_sheet(game):
    write(game, "30%")
    write(game, "")
    assert chances(game) == []


def test_a_chance_must_be_readable(game):
    with refused(field="chances"):
        write(game, "30% twice")


def test_only_this_campaign_s_referee_writes_a_chance(game):
    with refused(Forbidden):
        write(game, "99%", game.ann)
    with refused(Missing, field="character"):
        write(game, "99%", game.stranger)
