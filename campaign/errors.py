"""The one family of errors that reaches people: each says why, and nothing has changed."""


class Refusal(Exception):
    """Input or a request that cannot be accepted. `field` names the input at fault, if one is."""

    status = 422

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field


class Forbidden(Refusal):
    """The person can see the thing, but this is not theirs to do."""

    status = 403


class Missing(Refusal):
    """The thing does not exist, or is a secret: the two must read alike."""

    status = 404


class Clash(Refusal):
    """Someone else changed the same thing after this form was opened."""

    status = 409
