"""Groups, such as the porters. A group is only the free text on its members' sheets."""

from collections.abc import Iterable

from campaign.wording import name_key


class GroupNames:
    """Spellings with one name key are one group, which goes by the first of them."""

    def __init__(self, spellings: Iterable[str]) -> None:
        self._by_key: dict[str, str] = {}
        for spelling in spellings:
            self.settle(spelling)

    def settle(self, spelling: str) -> str:
        """The name of the group that is spelt so. A spelling that is like no other starts a group."""
        key = name_key(spelling)
        return self._by_key.setdefault(key, spelling) if key else ""

    @property
    def in_order(self) -> list[str]:
        return [self._by_key[key] for key in sorted(self._by_key)]
