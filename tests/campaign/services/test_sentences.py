from campaign.calendars.almanac import Almanac
from campaign.calendars.shape import Calendar
from campaign.journal.sentences import date_of, read_sentence, unless_hidden

PLAIN_COUNT = Almanac(Calendar())


def test_a_date_follows_the_calendar_that_it_is_read_under():
    sentence = ["Due on ", date_of(3), "."]
    assert read_sentence(sentence, PLAIN_COUNT.date, lambda _: False) == "Due on Day 3."
    assert read_sentence(sentence, Almanac(Calendar(), epoch=100).date, lambda _: False) == "Due on Day 103."


def test_a_character_is_named_only_to_those_who_can_see_them():
    sentence = ["Taught by ", unless_hidden("spy", "Tam", "someone")]
    assert read_sentence(sentence, PLAIN_COUNT.date, lambda who: who == "spy") == "Taught by Tam"
    assert read_sentence(sentence, PLAIN_COUNT.date, lambda who: who == "wren") == "Taught by someone"


def test_someone_with_no_sheet_is_named_to_everyone():
    assert read_sentence([unless_hidden("", "Hesk", "someone")], PLAIN_COUNT.date, lambda _: False) == "Hesk"
