"""Who will see the next roll. The browser keeps the choice in a cookie, so that it outlasts the page."""

from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from campaign.models import Member
from skills.forms.visibility import SHORT_LABELS, USUAL
from skills.rules import Visibility
from skills.selectors.parties import roster_of


@dataclass(frozen=True)
class VisibilityChoice:
    choices: tuple[str, ...]
    chosen: str
    cookie: str

    @property
    def labels(self) -> dict[str, str]:
        return {choice: SHORT_LABELS[choice] for choice in self.choices}


def visibility_choice(request: HttpRequest, member: Member) -> VisibilityChoice:
    """What the roller has just sent, or else what it was last left at."""
    choices = [each.value for each in Visibility if member.is_referee or each != Visibility.SECRET]
    if any(skill.visibility != Visibility.PUBLIC for skill in roster_of(member).skills.values()):
        choices.insert(0, USUAL)
        if not member.is_referee:
            # Only a referee can open a mark, so to a player this would be the usual choice again.
            choices.remove(Visibility.PUBLIC)
    cookie = f"journeyman_seen_{member.uid}"
    chosen = request.POST.get("visibility") or request.COOKIES.get(cookie, "")
    if chosen == Visibility.PUBLIC and "visibility" not in request.POST:
        # Opening up a skill that is usually hidden holds for one roll, so that nobody has to remember to hide it again.
        chosen = choices[0]
    return VisibilityChoice(tuple(choices), chosen if chosen in choices else choices[0], cookie)


def keep_visibility_choice(request: HttpRequest, member: Member, response: HttpResponse) -> None:
    """For a browser without scripts. With them, the page sets the cookie as soon as the choice is made."""
    choice = visibility_choice(request, member)
    path = member.campaign.get_absolute_url()
    response.set_cookie(choice.cookie, choice.chosen, max_age=settings.SESSION_COOKIE_AGE, path=path, samesite="Lax")
