"""Random ids, since a gap in numbered ones would betray a secret; and the secrets in links and tokens."""

import hashlib
import secrets

# No vowels, so that no id spells a word.
ALPHABET = "0123456789bcdfghjkmnpqrstvwxz"
LENGTH = 12
PATTERN = r"[0-9a-z]{1,24}"


def new_id() -> str:
    # One draw is split into digits, because every draw is a call to the operating system.
    number = secrets.randbits(128)
    characters = []
    for _ in range(LENGTH):
        number, digit = divmod(number, len(ALPHABET))
        characters.append(ALPHABET[digit])
    return "".join(characters)


def new_secret() -> str:
    """Letters and digits alone, so that chat apps neither trim nor italicise a link."""
    return secrets.token_hex(20)


def digest(secret: str) -> str:
    """What is stored in a secret's place. A fast hash serves, as the secret is random and long."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
