import pytest

from campaign.errors import Forbidden
from skills.services.setup.configuring import configure_campaign
from tests.factories import refused


def test_a_new_name_is_announced_once(game):
    for _ in range(2):
        configure_campaign(member=game.referee, name="The Fens")
    assert game.referee.campaign.name == "The Fens"
    assert game.log(game.ann, kind="table") == ["The campaign is now called The Fens."]


def test_a_new_price_is_announced_and_holds_only_for_courses_yet_to_begin(game):
    earlier = game.enrol(game.wren)
    configure_campaign(member=game.referee, settings={"skilled_price": 600})
    later = game.enrol(game.odile)
    assert (game.course(earlier).price, game.course(later).price) == (1_000, 600)
    assert len(game.log(game.ann, kind="table")) == 1


@pytest.mark.parametrize("settings", [{"luck": 1}, {"month_days": 0}])
def test_a_bad_setting_is_refused_along_with_the_new_name(game, settings):
    with refused():
        configure_campaign(member=game.referee, name="The Fens", settings=settings)
    assert game.referee.campaign.name == "Rhea’s campaign"


def test_only_a_referee_configures(game):
    with refused(Forbidden):
        configure_campaign(member=game.ann, name="Ann’s")
