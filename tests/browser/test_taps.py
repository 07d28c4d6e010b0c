"""How many taps each common task takes, from the screen that its doer keeps open. Typing one value is a tap."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


@pytest.fixture
def table(site):
    return site.api.start()


@pytest.fixture
def ids(table):
    return {
        "Wren": table.add("Wren", "Thief", level=4, abilities={"dex": 16, "str": 6}, gold=2_000),
        "Odile": table.add("Odile", "Cleric", level=3, abilities={"wis": 15}, gold=0),
        "Hesk": table.add("Hesk", skills={"Tracking": "master"}, gold=0),
    }


@pytest.fixture
def referee(site, referee, table, ids):
    referee.page.goto(site.url + table.url)
    return referee


@pytest.fixture
def player(site, hands, table, ids):
    return hands(site.seat(table, "Ann", ids["Wren"]), phone=True)


def throws(table):
    """The rolls, newest first, without the entries that correct them."""
    return [entry for entry in table.get("/log", kind="roll")["items"] if entry["faces"]]


def test_the_party_the_date_who_is_free_and_each_new_result_take_no_tap(referee, table, ids):
    table.post("/absences", characters=[ids["Odile"]], status="away", until=9)
    table.roll(ids["Wren"], "Climb")
    referee.sees("Wren · Climb", referee.newest)
    referee.sees("Away until", f"#member-{ids['Odile']}")
    referee.sees("1 Frostwane 1000", "#date")
    for part in ("#date", "#party", "#newest .outcome"):
        expect(referee.page.locator(part)).to_be_in_viewport(ratio=1)


def test_a_player_rolls_any_skill_in_two_and_answers_a_call_in_one(player, table, ids):
    with player.in_taps(2):
        player.choose("Hide")
        player.roll()
    player.sees("Hide", player.newest)
    with player.in_taps(2):
        player.type(other_skill="Juggling")
        player.roll()
    player.sees("Juggling", player.newest)
    table.post("/calls", checks=[{"character": ids["Wren"], "skill": "Climb"}])
    with player.in_taps(1):
        player.tap("Roll Climb for Wren")
    player.sees("Climb", player.newest)


def test_the_referee_rolls_a_saved_check_in_secret_in_two(referee, table):
    with referee.in_taps(2):
        referee.choose("Odile")
        referee.roll("Lost")
    assert throws(table)[0]["visibility"] == "secret"


def test_a_chance_a_modifier_an_ability_or_real_dice_is_one_more_once_more_has_been_opened(referee):
    """The modifier is outside the fold. The fold takes a tap of its own the first time, and then stays open."""
    with referee.in_taps(2 + 1):
        referee.choose("Wren")
        referee.type(modifier="+1")
        referee.roll("Climb")
    referee.sees("a +1 modifier", referee.newest)
    with referee.in_taps(1):
        referee.unfold_to("chance")
    options = [("chance", "30%", "45 or less"), ("ability", "str", "−1 for STR"), ("faces", 7, "The d8 shows 7")]
    for option, value, words in options:
        referee.page.reload()
        with referee.in_taps(2 + 1):
            referee.choose("Wren")
            referee.type(**{option: value})
            referee.roll("Climb")
        referee.sees(words, referee.newest)


def test_a_thief_s_own_chance_takes_two_with_nothing_typed_for_her_player_or_the_referee(site, hands, referee):
    table = site.api.start("by-the-book", book="bx")
    player = hands(site.seat(table, "Ann", table.add("Wren", "Thief", level=3)), phone=True)
    referee.page.goto(site.url + table.url)
    with player.in_taps(2):
        player.choose("Hide")
        player.roll()
    referee.sees("needed 20 or less, as a level 3 Thief", referee.newest)
    with referee.in_taps(2):
        referee.choose("Wren")
        referee.roll("Pick Locks")
    referee.sees("needed 25 or less, as a level 3 Thief", referee.newest)


def test_each_of_the_referee_s_own_rolls_is_one_and_is_secret(site, referee):
    table = site.api.start(book="bx")
    referee.page.goto(site.url + table.url)
    for name in ("Wandering monsters", "Surprise", "Reaction"):
        with referee.in_taps(1):
            referee.roll(name)
        referee.sees(name, referee.newest)
        referee.sees("secret", referee.newest.locator(".working"))


def test_everyone_listens_at_their_own_chance_in_two_and_another_group_check_is_within_three(referee):
    with referee.in_taps(2):
        referee.choose("Everyone")
        referee.roll("Listen")
    for name, chance in {"Wren": 2, "Odile": 1, "Hesk": 1}.items():
        referee.sees(f"needed {chance} or less", referee.newest.locator(".result", has_text=name))
    referee.page.reload()
    with referee.in_taps(3):
        referee.choose("Everyone")
        referee.type(other_skill="Swimming")
        referee.roll()
    referee.sees("3 characters · Swimming", referee.newest)


def test_repeating_a_check_or_rolling_another_skill_is_one_even_after_a_wandering_check(site, referee):
    table = site.api.start(book="bx")
    table.add("Wren", "Thief")
    referee.page.goto(site.url + table.url)
    referee.choose("Wren")
    referee.roll("Climb")
    with referee.in_taps(1):
        referee.roll("Pick Locks")
    referee.roll("Wandering monsters")
    with referee.in_taps(1):
        referee.roll("Again")
    assert [roll["skill"] for roll in throws(table) if roll["skill"]] == ["Pick Locks", "Pick Locks", "Climb"]


def test_a_check_is_made_harder_before_the_roll_or_easier_after_it_in_one(referee, table):
    referee.choose("Wren")
    with referee.in_taps(1):
        referee.choose("Hard")
    referee.roll("Climb")
    referee.sees("(Hard)", referee.newest.locator(".working"))
    (before,) = throws(table)
    with referee.in_taps(1):
        referee.tap("easy", referee.newest)
    referee.sees("(Easy)", referee.newest.locator(".working"))
    (after,) = throws(table)
    assert after["faces"] == before["faces"]


def test_a_contest_is_three_against_a_character_and_four_against_a_foe_with_no_sheet(referee, ids):
    with referee.in_taps(3):
        referee.choose("Wren")
        referee.type(opponent=ids["Odile"])
        referee.roll("Move Silently")
    referee.sees("Odile’s d6 shows", referee.newest)
    referee.page.reload()
    with referee.in_taps(4):
        referee.choose("Wren")
        referee.type_foes("Goblin")
        referee.roll("Move Silently")
    referee.sees("Goblin’s d6 shows", referee.newest)


def test_a_player_finds_what_a_rank_buys_and_asks_in_three_and_it_is_approved_in_one(player, referee):
    with player.in_taps(3):
        player.tap("Learn a skill, or get better at one")
        player.sees("from 33% to 50%", player.page.locator(".plan", has_text="Hesk could teach it"))
        player.tap("Ask to train to skilled Tracking")
        player.submit("Ask the referee")
    with referee.in_taps(1):
        referee.tap("Approve")
    referee.sees("Training in Tracking", "#party")


@pytest.mark.parametrize(
    ("button", "words"),
    [
        ("+1", "roll is amended"),
        ("Void", "roll is void"),
        ("Rule a success", "success"),
        ("Reveal", "Revealed"),
    ],
)
def test_a_roll_is_amended_voided_overruled_or_revealed_in_two(referee, table, ids, button, words):
    table.roll(ids["Odile"], "Climb", faces=[1], visibility="secret")
    assert words not in " ".join(table.log())
    with referee.in_taps(2):
        referee.tap("Correct Odile’s Climb roll")
        referee.submit(button)
    assert words in " ".join(table.log())


def test_a_day_is_one_and_a_jump_with_its_preview_is_three(referee):
    with referee.in_taps(1):
        referee.tap("+1 day")
    referee.sees("2 Frostwane", "#date")
    with referee.in_taps(3):
        referee.tap("Jump…")
        referee.tap("+1 week")
        referee.sees("9 Frostwane", "#preview")
        referee.submit("Move the date to 9 Frostwane 1000")
    referee.sees("9 Frostwane", "#date")


def test_training_is_started_in_five(referee):
    with referee.in_taps(5):
        referee.start_training("Wren")
        referee.type(skill="Tracking", teacher="Hesk")
        referee.submit("Start training")
    referee.sees("Training in Tracking", "#party")


def test_treasure_is_shared_among_those_present_in_three(referee, table, ids):
    with referee.in_taps(3):
        referee.choose("Everyone")
        referee.type(treasure=300)
        referee.tap("Share it out")
    referee.sees("300 gp is shared out", "#notice")
    assert [table.sheet(each)["gold"] for each in ids.values()] == [2_100, 100, 100]


def test_a_character_with_ranks_is_entered_on_one_screen(referee, table):
    referee.tap("Add a character")
    referee.type(name="Dagna", character_class="Dwarf", level=3, str=16, skills="Lore: expert, Riding: skilled")
    referee.submit("Add character")
    (dagna,) = (each["id"] for each in table.get("/characters") if each["name"] == "Dagna")
    assert [table.rank(dagna, skill) for skill in ("Lore", "Riding")] == ["expert", "skilled"]
