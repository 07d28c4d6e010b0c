import pytest

from tests.browser.first_evening import start_a_campaign
from tests.server import Server

TYPE_AND_SEND = """(field, value) => {
    field.value = value;
    field.dispatchEvent(new Event("input", {bubbles: true}));
    field.form.requestSubmit();
}"""


@pytest.mark.slow
def test_from_first_start_to_a_roll_and_a_finished_course(tmp_path, hands, new_database):
    with Server(tmp_path, **new_database()) as server:
        owner = start_a_campaign(server.start(), hands)
        owner.tap("Enter a character")
        owner.type(name="Wren", character_class="Thief", level=4, dex=16, gold="1,200", skills="Lore: expert")
        owner.submit("Add character")

        owner.choose("Wren")
        owner.type(other_skill="Hide", chance="5+")
        owner.sees("Roll d8 with +2 for DEX, needing 5 or more. 75% (3/4)", "#odds")
        # Sent before the odds for the typing fall due, which must not then paint over the refusal.
        owner.page.locator('#roller [name="faces"]').evaluate(TYPE_AND_SEND, "9")
        owner.page.wait_for_timeout(500)
        owner.sees("A d8 shows 1 to 8, not 9.", "#error-how")
        owner.type(faces=3)
        owner.roll()
        owner.sees("The d8 shows 3, making 5 with +2 for DEX, and it needed 5 or more.", owner.newest)

        with owner.in_taps(4):
            owner.tap("Start training…")
            owner.type(skill="Tracking", teacher="Hesk")
            owner.sees("Skilled on 1 Thaw 1000", "#preview")
            owner.submit("Start training")
        with owner.in_taps(1):
            owner.tap("+1 day")
            owner.sees("2 Frostwane 1000", "#date")
        with owner.in_taps(3):
            owner.tap("Jump…")
            owner.type(days=300)
            owner.sees("Wren will be skilled in Tracking.", "#preview")
            button = owner.page.inner_text("#submit")
            assert button.startswith("Move the date to ")
            owner.submit(button)
        owner.sees("Wren is now skilled in Tracking.", "#log")
        owner.tap("Undo…")
        owner.submit("Undo it")
        owner.sees("Training in Tracking", "#party")
