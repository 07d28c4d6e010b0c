"""Chooses and words what goes to Discord, inside the transaction that it tells of."""

import re
from collections.abc import Iterator, Sequence

from django.db import transaction
from django.db.models import F

from campaign.cache import cache
from campaign.models import Campaign, Entry
from campaign.wording import as_sentence
from skills.discord import sending
from skills.models import Kind, Post, Webhook
from skills.models.kinds import ROLLS
from skills.rules import Roster
from skills.selectors.lines import Line, line_of
from skills.selectors.secrecy.entries import seen_by_everyone
from skills.selectors.secrecy.rolls import RollResult

LONGEST = 2_000
MOST_WAITING = 200
POSTED = [kind for kind in Kind if kind.traits.posted]
MARKDOWN = re.compile(r"([\\`*_~|<>\[\]#@]|(?<=:)/|^[-+]|(?<=\d)\.(?= ))")


def _webhook(campaign: Campaign) -> int | None:
    def read() -> int | None:
        return Webhook.objects.filter(campaign=campaign).values_list("pk", flat=True).first()

    return cache.get(("webhook", campaign.uid), campaign.stamp, read)


def queue(campaign: Campaign, written: Sequence[Entry], touched: Sequence[Entry], players: Roster) -> None:
    """One change makes one message, of what every player can see and in the words they would see.

    `touched` are the older entries that the change altered, as they were before it.
    """
    written = seen_by_everyone(players, written)
    once_posted = seen_by_everyone(
        players, (entry for entry in touched if entry.kind in (Kind.CALL, Kind.GAIN, Kind.LEVEL_GRANT, *ROLLS))
    )
    if not (once_posted or any(entry.kind in POSTED for entry in written)):
        return
    webhook = _webhook(campaign)
    if not webhook:
        return

    def words(entry: Entry) -> str:
        return _words(line_of(entry, players, campaign.almanac), campaign)

    corrections = [f"{label}: {words(entry)}" for label, entry in _corrections(once_posted, written)]
    if corrections or any(entry.kind in POSTED for entry in written):
        told = (entry for entry in written if entry.kind in (*POSTED, Kind.TIME, Kind.UNDO))
        add_post(webhook, digest([*map(words, told), *corrections]))


def _corrections(once_posted: Sequence[Entry], written: Sequence[Entry]) -> Iterator[tuple[str, Entry]]:
    """Each call, roll, level and rank that the change took back or brought back, unless a new line tells of it."""
    retold = {(entry.subject, entry.topic) for entry in written if entry.kind in (Kind.GAIN, Kind.LAPSE)}
    now_standing = set(Entry.objects.filter(pk__in=[entry.pk for entry in once_posted], voided_by=None))
    for entry in dict.fromkeys(once_posted):
        stood = entry.voided_by_id is None
        if stood == (entry in now_standing) or (entry.kind == Kind.GAIN and (entry.subject, entry.topic) in retold):
            continue
        yield ("Taken back" if stood else "Stands again"), entry


def add_post(webhook: int, text: str) -> None:
    """The oldest posts make room, so that a webhook which is mended after months does not flood its channel."""
    Post.objects.create(webhook_id=webhook, text=text)
    newest_first = Post.objects.filter(webhook=webhook).order_by("-pk").values_list("pk", flat=True)
    too_old = list(newest_first[MOST_WAITING:])
    if too_old:
        Webhook.objects.filter(pk=webhook).update(posts_given_up=F("posts_given_up") + len(too_old))
        Post.objects.filter(pk__in=too_old).delete()
    transaction.on_commit(sending.wanted.set)


def escaped(text: str) -> str:
    return MARKDOWN.sub(r"\\\1", text)


def _words(line: Line, campaign: Campaign) -> str:
    if line.result:
        return _roll_in_words(line.result)
    if line.kind == Kind.GAIN and line.day != campaign.day:
        return escaped(f"{line.text} ({campaign.almanac.date(line.day).text})")
    return escaped(line.text)


def _roll_in_words(result: RollResult) -> str:
    heading = ", ".join(filter(None, (f"**{escaped(result.name)}**", escaped(result.what))))
    in_bold = f"**{escaped(as_sentence(result.decision))}**" if result.decision else ""
    words = " ".join(filter(None, (f"{heading}:", in_bold, escaped(result.working), escaped(result.gain))))
    extras = "; ".join(filter(None, (result.note, *result.marks)))
    if extras:
        words += f" ({escaped(extras)})"
    return words


def digest(lines: list[str]) -> str:
    """As many whole lines as fit in one message, and a count of the rest."""
    room = LONGEST - len("\n…and 1,000,000 more in the log.")
    kept: list[str] = []
    for line in lines:
        room -= _utf16_length(line + "\n")
        if room < 0:
            return "\n".join([*kept, f"…and {len(lines) - len(kept):,} more in the log."])
        kept.append(line)
    return "\n".join(kept)


def _utf16_length(text: str) -> int:
    """An emoji counts twice in this measure, so a message that fits by it fits however Discord counts."""
    return len(text.encode("utf-16-le")) // 2
