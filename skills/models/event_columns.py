"""Which columns each kind of `Event` may and must fill. The database and the campaign file both go by this."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from django.db.models import CheckConstraint, F, Q

from skills.rules import EventKind

CHANGES_TO_A_COURSE = (
    EventKind.PAUSE,
    EventKind.RESUME,
    EventKind.ABANDON,
    EventKind.CANCEL,
    EventKind.TEACHER,
    EventKind.LENGTHEN,
)
JOURNEYS = (EventKind.AWAY, EventKind.NEW_RETURN, EventKind.BACK)


@dataclass(frozen=True)
class Detail:
    """Something that only some kinds of event hold. `blank` gives each of its columns, as it is when not filled."""

    name: str
    blank: Mapping[str, object]
    required_by: tuple[EventKind, ...] = ()
    optional_for: tuple[EventKind, ...] = ()

    @property
    def allowed_for(self) -> tuple[EventKind, ...]:
        return (*self.required_by, *self.optional_for)


DETAILS = (
    Detail("course", {"course": None}, required_by=CHANGES_TO_A_COURSE, optional_for=(EventKind.GOLD,)),
    Detail("skill", {"skill": None}, required_by=(EventKind.LESSON,)),
    Detail("until", {"until": None}, optional_for=(EventKind.AWAY, EventKind.NEW_RETURN)),
    Detail("booked_for", {"booked_for": None}, optional_for=JOURNEYS),
    Detail("amount", {"amount": 0}, required_by=(EventKind.LENGTHEN,), optional_for=(EventKind.GOLD,)),
    Detail(
        "teacher",
        {"teacher": None, "teacher_name": "", "teacher_rank": 0},
        required_by=(EventKind.TEACHER,),
        optional_for=(EventKind.LESSON, *JOURNEYS),
    ),
)


def event_constraints() -> Iterator[CheckConstraint]:
    yield CheckConstraint(name="event_kind_is_known", condition=_is_one_of(tuple(EventKind)))
    for detail in DETAILS:
        is_blank = Q(**detail.blank)
        yield CheckConstraint(name=f"event_may_hold_{detail.name}", condition=is_blank | _is_one_of(detail.allowed_for))
        if detail.required_by:
            condition = ~is_blank | ~_is_one_of(detail.required_by)
            yield CheckConstraint(name=f"event_must_hold_{detail.name}", condition=condition)
    yield CheckConstraint(name="event_ends_after_it_begins", condition=Q(until=None) | Q(until__gt=F("day")))
    is_a_strangers_journey = _is_one_of(JOURNEYS) & ~Q(teacher_name="")
    yield CheckConstraint(name="event_befalls_one_person", condition=~Q(character=None) ^ is_a_strangers_journey)
    yield CheckConstraint(name="event_never_shortens", condition=Q(amount__gte=0) | ~_is_one_of((EventKind.LENGTHEN,)))


def _is_one_of(kinds: tuple[EventKind, ...]) -> Q:
    return Q(kind__in=[kind.value for kind in kinds])
