"""Links from each page and dialog to the part of the manual that explains it."""

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()

# The names of the routes that each part of the manual explains.
FOR_REFEREES = {
    "refereeing.md#enter-the-party": ("character-new", "character-edit", "grid"),
    "refereeing.md#seat-the-players": ("people", "seat-new", "seat-edit", "seat-link", "seat-revoke", "seat-remove"),
    "refereeing.md#seat-the-table-again": ("seat-codes",),
    "importing.md#names-of-classes-and-races": ("character-names",),
    "refereeing.md#roll-for-monsters-surprise-and-reactions": ("referee-roll",),
    "expeditions.md": ("place", "steps", "timer-new", "timer"),
    "expeditions.md#change-a-place": ("place-roll",),
    "refereeing.md#correct-a-roll": ("roll-correct",),
    "refereeing.md#take-back-a-mistake": ("undo", "redo", "entry-void", "entry-restore", "skill-merge"),
    "refereeing.md#find-something-in-the-log": ("log",),
    "downtime.md#train-a-character": ("train", "planner", "lesson", "course-amend", "request-terms"),
    "downtime.md#spend-time-on-a-project": ("project",),
    "downtime.md#send-someone-away": ("absence",),
    "downtime.md#keep-track-of-teachers": ("teacher-absence",),
    "experience.md#come-home": ("ledger", "homecoming"),
    "experience.md#keep-a-purse": ("character-gold", "character-give"),
    "experience.md#say-what-gold-earns": ("experience-terms", "character-award"),
    "experience.md#gain-a-level": ("character-level",),
    "downtime.md#move-the-date": ("jump", "pace", "calendar-edit"),
    "downtime.md#see-who-is-free": ("calendar",),
    "downtime.md#write-a-note-on-a-day": ("note-new",),
    "rules.md#making-a-system": ("settings", "rules", "rules-edit"),
    "rules.md#changing-rules-in-mid-campaign": ("rules-preset", "rules-book"),
    "rules.md#own-chances": ("rules-tables", "rules-table", "character-chance"),
    "rules.md#the-rules-file": ("rules-upload",),
    "importing.md#a-party": ("party-import",),
    "importing.md#a-calendar": ("calendar-import",),
    "importing.md#discord": ("discord-connect",),
}
FOR_PLAYERS = {
    "playing.md#learn-a-skill": ("train", "planner", "character-pick"),
    "playing.md#ask-for-a-project": ("project",),
    "playing.md#keep-your-gold-and-notes": ("ledger", "character-gold", "character-give", "character-notes"),
    "playing.md#catch-up-after-a-time-away": ("log", "calendar"),
}
OUTSIDE_A_CAMPAIGN = {
    "rules.md#presets": ("campaign-new",),
    "importing.md#a-whole-campaign": ("campaign-import",),
    "playing.md#take-your-seat": ("join",),
    "playing.md#keep-one-account": ("account", "password", "sign-in", "join-keep"),
    "hosting.md#the-owner": ("site", "referee-invite", "site-recover", "site-hand-over"),
    "internet.md": ("site-address", "site-check"),
    "hosting.md#backups-and-upgrades": ("backups",),
    "api.md": ("token-new",),
}


@register.simple_tag
def help_at(part: str) -> SafeString:
    """The attributes of a link to a part of the manual. It opens in a new tab, so that nothing typed is lost."""
    page, mark, anchor = part.partition("#")
    return format_html('href="{}{}{}" target="_blank"', reverse("help", args=[page]), mark, anchor)


@register.simple_tag(takes_context=True)
def help_here(context: Context) -> SafeString:
    """The attributes of a link to whichever part explains this page to this reader."""
    member = context.get("member")
    if member is None:
        parts, otherwise = OUTSIDE_A_CAMPAIGN, "first-evening.md"
    elif member.is_referee:
        parts, otherwise = FOR_REFEREES, "refereeing.md"
    else:
        parts, otherwise = FOR_PLAYERS, "playing.md"
    match = getattr(context.get("request"), "resolver_match", None)
    route = match.url_name if match else ""
    return help_at(next((part for part, routes in parts.items() if route in routes), otherwise))
