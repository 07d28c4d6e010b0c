"""Brings the rows that the first release stored up to what the second stores."""

from typing import Any

Json = dict[str, Any]

RANKS = {"unskilled": 0, "untrained": 0, "skilled": 1, "trained": 1, "expert": 2, "master": 3}
FROM_OPEN_TO_CLOSED = ("public", "private", "blind", "secret")

REACTIONS = """\
2: Attacks at once
3-5: Hostile, and looking for an excuse
6-8: Wary, and waits to see
9-11: Willing to talk
12: Glad to help"""

# The first release had no saved rolls, so each of its campaigns is given a `SavedRoll` with each of these columns.
STARTING_ROLLS = (
    {"name": "Wandering monsters", "roll": "1-in-6", "results": "", "visibility": "secret", "ability": ""},
    {"name": "Surprise", "roll": "2-in-6", "results": "", "visibility": "secret", "ability": ""},
    {"name": "Reaction", "roll": "2d6", "results": REACTIONS, "visibility": "secret", "ability": "cha"},
)


def called_check(call: Json, answers: list[Json]) -> Json:
    """The columns of a `CalledCheck`. `answers` are the rolls already made for its call, in order."""
    (attempt,) = call["attempts"]
    entrant = attempt["entrant"]
    opponents = [dict(opponent) for opponent in call.get("opponents", ())]
    contests = [roll for roll in answers if "opponent" in roll["check"]]
    for opponent, roll in zip(opponents, contests, strict=False):
        real_dice = "faces" in opponent
        opponent["thrown"] = {"side": roll["check"]["opponent"], "faces": roll["their_faces"], "real_dice": real_dice}
    return {
        "skill": _line(entrant["skill"]),
        "ability": _ability(entrant.get("ability")),
        "modifier": entrant.get("modifier", 0),
        "reason": _line(entrant.get("reason", "")),
        "chance": _line(attempt.get("chance", "")),
        "hazard": attempt.get("hazard", False),
        "bonus": attempt.get("bonus"),
        "opposition": {"version": 1, "opponents": opponents},
        "visibility": call.get("visibility", "public"),
        "hide_target": call.get("hide_target", False),
        "note": call.get("note", ""),
    }


def training_request(request: Json) -> Json:
    """The columns of a `TrainingRequest`, with its teacher as a character's id or None."""
    teacher = request.get("teacher", {})
    return {
        "skill": request["skill"],
        "rank": RANKS[request["rank"]],
        "teacher": teacher.get("character"),
        "teacher_name": teacher.get("name", ""),
        "teacher_rank": RANKS[teacher.get("rank", "unskilled")],
        "lesson": request.get("lesson", ""),
    }


def asked_check(rolls: list[Json]) -> Json:
    """The request that would make one batch of rolls again, as closed as the most closed of them."""
    checks = [roll["check"] for roll in rolls]
    first = checks[0]["side"]["character"]
    attempts = {check["side"]["character"]: _attempt(check) for check in checks}
    contests = [check for check in checks if "opponent" in check and check["side"]["character"] == first]
    return {
        "version": 1,
        "attempts": list(attempts.values()),
        "opponents": [_entrant(check["opponent"]) for check in contests],
        "visibility": max((roll.get("visibility", "public") for roll in rolls), key=FROM_OPEN_TO_CLOSED.index),
        "hide_target": any(roll.get("hide_target") for roll in rolls),
    }


def event_repairs(event: Json) -> Json:
    """The columns to change so that an `Event` holds just what its kind calls for.

    The first release let any kind fill any column, and ignored those that meant nothing for the kind.
    """
    kind = event["kind"]
    wanted: Json = {}
    if kind not in ("gold", "pause", "resume", "abandon", "teacher", "lengthen"):
        wanted["course"] = None
    if kind != "lesson":
        wanted["skill"] = None
    if kind not in ("away", "new return"):
        wanted["until"] = None
    if kind not in ("gold", "lengthen"):
        wanted["amount"] = 0
    if kind not in ("teacher", "lesson"):
        wanted |= {"teacher": None, "teacher_name": "", "teacher_rank": 0}
    if kind == "teacher" and not event["teacher_name"]:
        wanted |= {"teacher": None, "teacher_name": "a teacher"}
    return {column: value for column, value in wanted.items() if event[column] != value}


def _attempt(check: Json) -> Json:
    return {
        "entrant": _entrant(check["side"]),
        "chance": check.get("chance", {}).get("text", ""),
        "hazard": check.get("hazard", False),
        "bonus": check.get("bonus", 0) if check.get("lowered") else None,
    }


def _entrant(side: Json) -> Json:
    kept = {name: side[name] for name in ("character", "skill", "modifier", "reason", "name") if name in side}
    return kept | {"ability": side.get("ability", "none"), "rank": side.get("rank_name", "")}


def _ability(typed: str | None) -> str:
    """It was stored as typed. Each ability's short name is its first three letters."""
    if typed is None:
        return ""
    word = typed.strip().lower()
    return "none" if word in ("", "none") else word[:3]


def _line(typed: str) -> str:
    return " ".join(typed.split())[:100]
