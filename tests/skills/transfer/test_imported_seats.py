"""Who sits at an imported copy, and how it is told from its original."""

from campaign.models import Member
from skills.selectors.parties import roster_of
from skills.transfer.campaign_file.exporting import export
from skills.transfer.campaign_file.importing import PreparedImport
from tests.factories import make_user


def copy_of(game, user):
    return PreparedImport(export(member=game.referee)).save(user=user)


def test_the_referee_keeps_her_own_character_and_a_player_with_none_keeps_a_seat(game):
    game.edit(game.odile, player=game.referee.uid)
    copy = copy_of(game, game.referee.user)
    assert [seat.name for seat in Member.objects.filter(campaign=copy.campaign).order_by("pk")] == [
        "Rhea",
        "Ann",
        "Ben",
    ]
    assert roster_of(copy).sheet(game.odile).character.player == copy.pk


def test_a_copy_is_marked_only_for_someone_who_has_the_original_too(game):
    own, anothers = copy_of(game, game.referee.user), copy_of(game, make_user("Silas"))
    assert [seat.sits_at_a_copy for seat in (game.referee, own, anothers)] == [False, True, False]
