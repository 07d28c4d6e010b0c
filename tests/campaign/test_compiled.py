"""One statement serves every key, and gives what the query itself would."""

from django.db.models import F

from campaign.models import Campaign, Entry, Member
from campaign.models.compiled import compiled_once, values_of


def test_a_query_is_built_once_for_all_its_keys(game):
    builds = []

    @compiled_once
    def seat(uid, campaign):
        builds.append(uid)
        return Member.objects.filter(campaign=campaign, uid=uid)

    for member in (game.ann, game.ben, game.stranger):
        assert seat(member.uid, member.campaign_id) == [member]
    assert seat(game.ann.uid, game.stranger.campaign_id) == []
    assert len(builds) == 1


def test_a_row_has_the_values_and_the_deferred_fields_of_the_query(game):
    def newest(campaign):
        return Entry.objects.filter(campaign=campaign).order_by("-pk").defer("day")[:1]

    (expected,) = newest(game.ann.campaign_id)
    (found,) = compiled_once(newest)(game.ann.campaign_id)
    assert found.get_deferred_fields() == {"day"}
    assert (found.pk, found.data, found.written) == (expected.pk, expected.data, expected.written)


def test_each_shape_has_its_own_columns(game):
    def column(campaign, name):
        return Campaign.objects.filter(pk=campaign).values(found=F(name))

    campaign = game.ann.campaign
    assert values_of(column, campaign.pk, "uid") == [{"found": campaign.uid}]
    assert values_of(column, campaign.pk, "name") == [{"found": campaign.name}]
