import pytest

from campaign import access
from campaign.errors import Forbidden, Missing, Refusal
from campaign.journal.writing import locked_write, write_committed
from campaign.models import Campaign, Entry, Member
from tests.campaign.services.tables import log, new_campaign, stored
from tests.factories import refused


def refreshed_by(member, write):
    """The names of the seats, at any table, whose pages the write refreshes."""
    before = dict(Member.objects.values_list("pk", "revision"))
    with locked_write(member) as journal:
        write(journal)
    return sorted(seat.name for seat in Member.objects.all() if seat.revision != before[seat.pk])


def test_the_entries_of_one_write_share_a_batch_and_bear_its_day_and_its_actor(referee):
    with locked_write(referee) as journal:
        journal.campaign.day = 5
        journal.announce("One")
        journal.note_for_referees("Two")
    assert set(Entry.objects.values_list("batch", "day", "actor_name")) == {(journal.batch, 5, "Owner")}
    assert log(referee) == [("table", "One"), ("referees", "Two")]


def test_a_write_saves_the_campaign_under_new_versions(referee):
    with locked_write(referee) as journal:
        journal.campaign.day = 5
    after = stored(referee.campaign)
    assert (journal.before.day, after.day) == (0, 5)
    assert after.revision != journal.before.revision
    assert after.stamp != journal.before.stamp


def test_a_write_to_the_log_alone_keeps_the_stamp(referee):
    with locked_write(referee, log_only=True) as journal:
        journal.announce("A roll")
    after = stored(referee.campaign)
    assert after.revision != journal.before.revision
    assert after.stamp == journal.before.stamp


def test_a_half_written_campaign_has_no_version_to_be_cached_under(referee):
    with locked_write(referee):
        assert not referee.campaign.revision
        assert not referee.campaign.stamp


def test_a_refusal_undoes_the_write_in_the_database_and_in_hand(referee):
    with pytest.raises(Refusal), locked_write(referee) as journal:
        journal.campaign.day = 5
        journal.announce("Never")
        raise Refusal("No.")
    assert log(referee) == []
    assert referee.campaign.day == 0
    assert referee.campaign.revision == stored(referee.campaign).revision


def test_a_write_from_a_stale_copy_builds_on_the_write_that_it_missed(referee, ann):
    for member in (referee, ann):
        with locked_write(member) as journal:
            journal.campaign.day += 1
    assert stored(referee.campaign).day == 2


def test_a_borrowed_seat_cannot_write(referee, ann):
    with refused(Forbidden), locked_write(access.borrow(referee, ann.uid)):
        pass


def test_a_deleted_campaign_cannot_be_written_to(referee):
    Campaign.objects.all().delete()
    with refused(Missing), locked_write(referee):
        pass


def test_a_note_for_referees_refreshes_no_player(referee, ann):
    assert refreshed_by(referee, lambda journal: journal.note_for_referees("Hush")) == ["Owner"]


def test_an_announcement_refreshes_its_whole_table_and_no_other(referee, ann):
    new_campaign(referee.user, "The Fens")
    assert refreshed_by(referee, lambda journal: journal.announce("Hear")) == ["Ann", "Owner"]


def test_a_write_can_refresh_one_player_and_not_another(referee, ann, ben):
    assert refreshed_by(referee, lambda journal: journal.seats_to_refresh.add(ann.pk)) == ["Ann", "Owner"]


def test_the_watcher_is_woken_only_after_the_commit(referee, django_capture_on_commit_callbacks):
    write_committed.clear()
    with django_capture_on_commit_callbacks(execute=True):
        with locked_write(referee) as journal:
            journal.announce("Hear")
        assert not write_committed.is_set()
    assert write_committed.is_set()
