from campaign.errors import Forbidden, Missing
from skills.rules import TeacherChoice
from skills.services.training import training_requests
from skills.services.training.enrolling import ShownTerms
from tests.factories import enrolment, refused


def test_a_request_waits_and_starts_nothing(game):
    request = game.ask()
    assert game.waiting_requests() == [request]
    assert game.log()[-1] == "Wren asks to train to skilled Tracking with Hesk."
    assert (game.sheet(game.wren).course, game.gold(game.wren)) == (None, 5_000)


def test_a_player_may_ask_with_no_teacher_and_too_little_gold(game):
    game.pay(game.wren, -5_000)
    request = game.ask(teacher=None)
    assert game.waiting_requests() == [request]


def test_approval_starts_the_course_on_the_day_that_it_is_given(game):
    request = game.ask()
    game.advance(3)
    course = training_requests.approve(member=game.referee, request=request, shown=ShownTerms(1_000, 30))
    assert (game.course(course).start, game.course(course).teacher.name) == (3, "Hesk")
    assert game.waiting_requests() == []


def test_a_player_cannot_set_their_own_price(game):
    training_requests.approve(member=game.referee, request=game.ask(price=0, payer=game.odile))
    assert game.gold(game.wren) == 4_000


def test_approval_can_name_a_price_and_days(game):
    course = training_requests.approve(member=game.referee, request=game.ask(), price=10, days=40)
    assert (game.course(course).price, game.course(course).end) == (10, 40)


def test_approval_on_other_terms_answers_the_request(game):
    other = enrolment(game.wren, skill="Lore")
    course = training_requests.approve_on_other_terms(member=game.referee, request=game.ask(), enrolment=other)
    assert game.course(course).skill.name == "Lore"
    assert game.waiting_requests() == []


def test_approval_is_refused_if_the_terms_are_not_those_shown(game):
    request = game.ask()
    with refused(naming=["1,000 gp", "30 days"]):
        training_requests.approve(member=game.referee, request=request, shown=ShownTerms(900, 30))


def test_a_request_that_cannot_be_granted_goes_on_waiting(game):
    request = game.ask(teacher=None)
    with refused(field="teacher"):
        training_requests.approve(member=game.referee, request=request)
    assert game.waiting_requests() == [request]


def test_a_referee_declines_and_a_player_withdraws(game):
    training_requests.decline(member=game.referee, request=game.ask())
    assert game.log()[-1] == "Wren’s request to train is declined."
    training_requests.decline(member=game.ann, request=game.ask())
    assert game.log()[-1] == "Wren’s request to train is withdrawn."
    assert game.waiting_requests() == []


def test_a_request_is_answered_once(game):
    request = game.ask()
    training_requests.approve(member=game.referee, request=request)
    for service in (training_requests.approve, training_requests.decline):
        with refused():
            service(member=game.referee, request=request)


def test_a_character_has_one_request_at_a_time(game):
    game.ask()
    with refused():
        game.ask(skill="Lore")


def test_the_retired_cannot_ask(game):
    game.record("retired", game.wren)
    with refused(field="character"):
        game.ask()


def test_a_teacher_who_is_named_must_be_fit(game):
    with refused(field="teacher"):
        game.ask(teacher=TeacherChoice(game.odile))


def test_to_a_player_a_hidden_teacher_does_not_exist(game):
    with refused(Missing, field="teacher"):
        game.ask(teacher=TeacherChoice(game.rival))


def test_a_player_asks_and_withdraws_only_for_their_own_character(game):
    with refused(Forbidden, field="character"):
        training_requests.ask(member=game.ben, enrolment=enrolment(game.wren))
    request = game.ask()
    with refused(Forbidden, field="character"):
        training_requests.decline(member=game.ben, request=request)


def test_only_this_campaign_s_referee_approves(game):
    request = game.ask()
    with refused(Forbidden):
        training_requests.approve(member=game.ann, request=request)
    with refused(Forbidden):
        training_requests.approve_on_other_terms(member=game.ann, request=request, enrolment=enrolment(game.wren))
    with refused(Missing):
        training_requests.approve(member=game.stranger, request=request)
