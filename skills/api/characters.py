"""Characters, their picks, their gold and their whereabouts."""

from collections.abc import Iterable

from ninja import File, Router, UploadedFile
from typing_extensions import TypedDict

from campaign.forms.uploads import read_upload
from skills.api import bodies, replies
from skills.api.base import ApiRequest, act_once_per_key, idempotent
from skills.rules import EventKind
from skills.selectors.parties import roster_of
from skills.services.characters import editing, gold, levels, ranks
from skills.services.characters.entering import enter_character, enter_party
from skills.services.training import whereabouts
from skills.transfer.rosters import files

router = Router(tags=["Characters"])


class Imported(TypedDict):
    characters: list[replies.Character]
    notes: list[str]


class Skill(TypedDict):
    name: str
    ability: str | None
    covers: str
    target: int | None
    visibility: str
    fallback: str
    resisted_by: str
    cost: dict[str, int]
    also: list[str]
    retry: str


def _sheets(request: ApiRequest, ids: Iterable[str]) -> list[replies.Character]:
    return [replies.character(request.member, roster_of(request.member).sheet(id)) for id in ids]


@router.get("/characters", response=list[replies.Character], summary="Every character that you can see")
def character_list(request: ApiRequest) -> list[replies.Character]:
    return _sheets(request, roster_of(request.member).characters)


@router.post("/characters", response=replies.Character, summary="Enter a character")
@idempotent
def character_create(request: ApiRequest, body: bodies.NewCharacter) -> replies.Character:
    return character_read(request, enter_character(member=request.member, draft=body.draft()))


@router.post("/characters/import", response=Imported, summary="Import a party from a roster or a Foundry actor")
def character_import(request: ApiRequest, file: File[UploadedFile], seats: bool = False) -> Imported:
    """With `seats`, each character goes to the player in its Player column, who is given a seat if they have none."""
    member = request.member
    member.require_referee("import a party")
    sent = [read_upload(each) for each in request.FILES.getlist("file")]
    roster = roster_of(member)
    reading = files.read_roster_files(sent, roster.rules, roster.party.calling_names)

    def enter() -> Imported:
        ids, skipped = enter_party(member=member, drafts=reading.drafts, players=reading.players if seats else None)
        notes = [*reading.notes, *(f"{name} is skipped, being in the party already." for name in skipped)]
        entered = roster_of(member)
        notes += [f"{entered.sheet(id).name}: {each.sentence}" for id in ids for each in entered.unknown_names(id)]
        if reading.players and not seats:
            notes.append("The Player column is left out. To seat the players, import with seats=true.")
        return Imported(characters=_sheets(request, ids), notes=notes)

    return act_once_per_key(request, b"".join(sent) + (b"?seats" if seats else b""), enter)


@router.get("/characters/{character}", response=replies.Character, summary="One character")
def character_read(request: ApiRequest, character: str) -> replies.Character:
    return _sheets(request, [character])[0]


@router.patch("/characters/{character}", response=replies.Character, summary="Change only the fields given")
@idempotent
def character_change(request: ApiRequest, character: str, body: bodies.CharacterChanges) -> replies.Character:
    editing.edit_character(member=request.member, character=character, changes=body.model_dump(exclude_unset=True))
    return character_read(request, character)


@router.post(
    "/characters/{character}/picks",
    response=replies.Character,
    summary="Spend points on a skill’s next rank, or swap a pick",
)
@idempotent
def character_pick(request: ApiRequest, character: str, body: bodies.Pick) -> replies.Character:
    ranks.pick(member=request.member, character=character, **body.model_dump())
    return character_read(request, character)


@router.post("/characters/{character}/gold", response=replies.Character, summary="Record gold gained or spent")
@idempotent
def character_gold(request: ApiRequest, character: str, body: bodies.Payment) -> replies.Character:
    gold.record(member=request.member, character=character, **body.model_dump())
    return character_read(request, character)


@router.post("/characters/{character}/level", response=replies.Character, summary="Grant a level, earned or not")
@idempotent
def character_level(
    request: ApiRequest, character: str, body: bodies.NewLevel = bodies.NewLevel()
) -> replies.Character:
    levels.grant_level(member=request.member, character=character, **body.model_dump())
    return character_read(request, character)


@router.post("/absences", response=list[replies.Character], summary="Say who is away, back, dead, retired or raised")
@idempotent
def absence_record(request: ApiRequest, body: bodies.Absence) -> list[replies.Character]:
    whereabouts.record(member=request.member, status=EventKind(body.status), **body.model_dump(exclude={"status"}))
    return _sheets(request, body.characters)


@router.get("/skills", response=list[Skill], summary="The campaign’s skills")
def skill_list(request: ApiRequest) -> object:
    skills = roster_of(request.member).skills.values()
    return [
        {name: getattr(skill, name) for name in Skill.__annotations__} | {"ability": skill.ability or None}
        for skill in skills
    ]
