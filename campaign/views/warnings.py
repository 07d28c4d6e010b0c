"""An act that takes something away goes ahead only from a page that showed the warning which applies to it.

The page sends back a digest of the warning that it showed. If things have changed since, the digests differ, and the
person is warned again.
"""

from django.http import HttpRequest

from campaign.errors import Refusal
from campaign.ids import digest

# The hidden field that holds the digest, in `ConfirmationForm` and in `parts/warning_shown.html`.
SEEN_FIELD = "warning_seen"


class UnreadWarning(Refusal):
    """The person has not been shown what this act would take away."""


def must_have_read(request: HttpRequest, warning: str) -> None:
    if warning and request.POST.get(SEEN_FIELD) != digest(warning):
        raise UnreadWarning("Nothing has changed yet. Read the note below, and press the button again to go ahead.")
