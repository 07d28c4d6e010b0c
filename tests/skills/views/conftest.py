import pytest

from campaign.models import Invitation
from campaign.services import invitations
from skills.models import Place, Skill
from tests.client import HESK


@pytest.fixture
def ids(cast):
    """One of everything that an address can name. Ann's character is the one named."""
    referee, check = cast.referee, {"character": cast.wren, "skill": "Hide"}
    (call,) = referee.post("/calls", checks=[check])
    course = referee.enrol(cast.odile)["id"]
    entry = referee.get("/log", kind="training")["items"][0]["id"]
    project = referee.post("/projects", character=cast.odile, name="Research", days=5, when_free=True)["id"]
    asked = cast.ann.post("/project-requests", character=cast.wren, name="Carousing", days=7)["id"]
    cast.ann.post(f"/project-requests/{asked}/decline")
    invitations.invite_referee(owner=referee.user)
    return {
        "campaign": referee.get()["id"],
        "character": cast.wren,
        "account": cast.ben.user.uid,
        "seat": cast.ben.member.uid,
        "roll": referee.roll(cast.wren, "Hide", "2-in-6", visibility="private")["id"],
        "call": call["id"],
        "batch": call["group"],
        "group": call["group"],
        "course": course,
        "project": project,
        "project_request": asked,
        "teacher": referee.get("/teachers")[0]["id"],
        "entry": entry,
        "training_request": cast.ann.post("/requests", character=cast.wren, skill="Lore", teacher=HESK)["id"],
        "id": Skill.objects.get(name="Riding").uid,
        "timer": referee.post("/timers", name="Torch", turns=6)["id"],
        "place": Place.objects.get(name="Dungeon").uid,
        "invitation": Invitation.objects.get().uid,
    }
