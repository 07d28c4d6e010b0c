"""The examples on the API's page work once their ids are filled in."""

import json

import pytest

from skills.api.examples import CHARACTER, EXAMPLES, OTHER
from skills.api.root import api

pytestmark = pytest.mark.slow


def documented(operation_id):
    for path, operations in api.get_openapi_schema()["paths"].items():
        for method, operation in operations.items():
            if operation["operationId"] == operation_id:
                return method.upper(), path, operation["requestBody"]["content"]["application/json"]["example"]
    raise AssertionError(f"No route is called {operation_id}.")


@pytest.mark.parametrize("operation_id", EXAMPLES)
def test_an_example_is_accepted(cast, operation_id):
    referee = cast.referee
    referee.put("/expedition", place="Woods")
    roll = referee.roll(cast.wren)["id"]
    referee.post("/calls", checks=[{"character": cast.wren, "skill": "Hide"}])
    ids = {
        "campaign": referee.get()["id"],
        "character": cast.wren,
        "roll": roll,
        "call": referee.get("/calls")[0]["id"],
    }
    method, path, example = documented(operation_id)
    body = json.loads(json.dumps(example).replace(OTHER, cast.odile).replace(CHARACTER, cast.wren))
    seat = cast.ann if "request" in operation_id else referee
    reply = seat.http.request(method, path.format(**ids), json=body, headers={"Authorization": f"Bearer {seat.token}"})
    assert reply.status_code == 200, reply.text


def test_no_example_passes_fixed_dice_off_as_thrown():
    assert "faces" not in json.dumps(EXAMPLES)


def test_a_name_in_place_of_an_id_is_told_so_unless_it_is_a_secret(cast):
    cast.referee.add("Vesper", hidden=True)
    assert "is a name" in cast.ann.refused("/rolls", http_status=404, character="wren", skill="Hide")
    assert "is a name" not in cast.ann.refused("/rolls", http_status=404, character="Vesper", skill="Hide")
