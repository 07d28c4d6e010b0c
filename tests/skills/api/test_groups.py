from tests.forms import values_of


def groups(table):
    return {sheet["name"]: sheet["group"] for sheet in table.get("/characters")}


def test_spellings_with_one_name_key_are_one_group(table):
    table.add("Gorm", group="Torch-bearers")
    table.add("Pip", group=" torch bearers ")
    table.patch(f"/characters/{table.add('Ulf')}", group="TORCH-BEARERS")
    assert set(groups(table).values()) == {"Torch-bearers"}


def test_a_group_of_one_can_be_respelt_and_left(table):
    gorm = table.add("Gorm", group="porters")
    assert table.patch(f"/characters/{gorm}", group="Porters")["group"] == "Porters"
    assert table.patch(f"/characters/{gorm}", group="")["group"] == ""
    assert table.log()[:2] == ["Gorm leaves the group Porters.", "Gorm joins the group Porters."]


def test_a_player_learns_nothing_of_a_hidden_character_s_group(cast):
    cast.referee.add("Vesper", group="Night Knives", hidden=True)
    cast.referee.add("Gorm", group="Porters")
    assert "Night Knives" in cast.referee.page("characters/new")
    form = cast.ann.page("characters/new")
    assert 'value="Porters"' in form and "Night Knives" not in form
    assert cast.ann.post("/characters", name="Pip", group="night knives")["group"] == "night knives"


def test_only_a_referee_moves_a_character_to_another_group(cast):
    cast.ann.refused(f"/characters/{cast.wren}", "PATCH", http_status=403, group="Porters")
    path = f"characters/{cast.wren}/edit"
    cast.referee.form(path, **values_of(cast.referee.page(path)) | {"group": "Porters"})
    assert groups(cast.ann)["Wren"] == "Porters"


def test_too_long_a_group_is_refused(table):
    assert "100" in table.refused("/characters", name="Gorm", group="x" * 101)


def test_groups_survive_the_party_s_csv_and_the_export(table, owner):
    table.upload("/characters/import", "Name,Group\nGorm,Porters\nPip,porters\nUlf,")
    from_csv = owner.start()
    from_csv.upload("/characters/import", table.page("party.csv"))
    from_export = owner.at(owner.upload("/campaigns/import", table.page("export"))["id"])
    assert groups(from_csv) == groups(from_export) == {"Gorm": "Porters", "Pip": "Porters", "Ulf": ""}
