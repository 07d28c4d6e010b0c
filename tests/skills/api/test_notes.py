import json


def test_a_note_s_entry_says_which_day_it_is_on_and_who_sees_it(table):
    entry = table.post("/notes", text="The baron’s men", visibility="secret", day=17)
    assert (entry["kind"], entry["day"], entry["note_day"]) == ("note", 0, 17)
    assert (entry["note"], entry["visibility"]) == ("The baron’s men", "secret")


def test_notes_travel_in_the_campaign_file(owner, table):
    table.post("/notes", text="The baron’s men", visibility="secret", day=17)
    copy = owner.at(owner.upload("/campaigns/import", json.dumps(table.get("/export")))["id"])
    assert copy.get("/log", kind="note") == table.get("/log", kind="note")


def test_a_file_with_a_note_on_no_day_is_refused(owner, table):
    table.post("/notes", text="The baron’s men", visibility="secret")
    file = table.get("/export")
    del file["journal"][-1]["data"]
    owner.refused("/campaigns/import", file=json.dumps(file))


def test_an_imported_campaign_is_searched_as_its_original_is(owner, cast):
    cast.referee.post("/notes", text="The Zénith fair", visibility="public")
    cast.referee.roll(cast.wren, "Zénith lore", visibility="blind")
    file = json.dumps(cast.referee.get("/export"))
    copy = owner.at(owner.upload("/campaigns/import", file)["id"])
    assert [who.get("/log", q="ZÉNITH")["count"] for who in (cast.referee, copy, cast.ann)] == [2, 2, 1]
    assert '"words"' not in file
