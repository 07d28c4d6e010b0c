import pytest

from campaign.errors import Missing
from campaign.models import Audience, Entry
from skills.models import Kind
from skills.selectors.parties import roster_of
from skills.selectors.secrecy import entries
from tests.factories import refused


def write(game, audience, subject="", other=""):
    campaign = game.referee.campaign
    return Entry.objects.create(
        campaign=campaign, day=0, kind=Kind.CHARACTER, audience=audience, subject=subject, other=other
    )


@pytest.mark.parametrize(
    ("audience", "about", "players"),
    [
        (Audience.TABLE, [], ["Ann", "Ben"]),
        (Audience.TABLE, ["wren", "odile"], ["Ann", "Ben"]),
        (Audience.TABLE, ["rival"], []),
        (Audience.TABLE, ["wren", "rival"], []),
        (Audience.OWN, [], []),
        (Audience.OWN, ["wren"], ["Ann"]),
        (Audience.OWN, ["wren", "odile"], ["Ann"]),
        (Audience.OWN, ["wren", "rival"], []),
        (Audience.REFEREES, ["wren"], []),
        (Audience.REVEALED, ["rival"], ["Ann", "Ben"]),
    ],
)
def test_every_way_of_asking_agrees_on_who_sees_an_entry(game, audience, about, players):
    entry = write(game, audience, *(getattr(game, name) for name in about))
    seats = [game.referee, game.ann, game.ben]
    known = roster_of(game.ann)
    told = entries.seats_that_see(known, [entry])
    assert [seat.name for seat in seats if entry in entries.visible_entries(seat)] == ["Rhea", *players]
    assert [seat.name for seat in seats if entries.in_sight(seat, [entry])] == ["Rhea", *players]
    assert [seat.name for seat in seats if seat.pk in told] == players
    assert bool(entries.seen_by_everyone(known, [entry])) == (players == ["Ann", "Ben"])


def test_a_private_entry_about_a_character_with_no_player_is_for_no_player(game):
    entry = write(game, Audience.OWN, game.add("Porter"))
    assert entries.seen_by_everyone(roster_of(game.ann), [entry]) == []


def test_hiding_a_character_hides_their_past_even_from_their_player_until_they_are_revealed(game):
    past = [write(game, Audience.TABLE, game.wren), write(game, Audience.OWN, game.wren)]
    game.edit(game.wren, hidden=True)
    assert entries.in_sight(game.ann, past) == []
    game.edit(game.wren, hidden=False)
    assert entries.in_sight(game.ann, past) == past


def test_a_secret_a_stranger_s_entry_and_no_entry_at_all_read_alike(game):
    secret = write(game, Audience.REFEREES)
    assert entries.find_entry(game.referee, secret.uid) == secret
    for member, id in ((game.ann, secret.uid), (game.stranger, secret.uid), (game.referee, "nothing")):
        with refused(Missing):
            entries.find_entry(member, id)


def test_an_entry_of_another_kind_is_not_found(game):
    with refused(Missing):
        entries.find_entry(game.referee, write(game, Audience.TABLE).uid, Kind.ROLL)
