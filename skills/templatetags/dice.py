"""Tags that draw dice: a face that was thrown, and the die that stands for a rank."""

import functools

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from skills.rules import Dice, Sheet

register = template.Library()

# The outline of each die as an SVG path, by its number of sides. Any other die is drawn round.
SHAPES = {
    4: "M12 1 23.5 21H.5z",
    6: "M3.5 3.5h17v17h-17z",
    8: "M12 .8 23.2 12 12 23.2.8 12z",
    10: "M12 .5 23.5 17 12 23 .5 17z",
    12: "M12 1 23 9.3 18.8 22.3H5.2L1 9.3z",
    20: "M12 .8 22 6.4v11.2l-10 5.6-10-5.6V6.4z",
}
ROUND = "M12 1a11 11 0 1 0 0 22 11 11 0 0 0 0-22z"
# The style sheet shades the ranks up to this one.
DARKEST_RANK = 3
BONUS_MARK = "†"


def _draw(sides: int, number: object, style: str, label: str) -> SafeString:
    smaller_type = SafeString(' class="long"' if len(str(number)) > 1 else "")
    return format_html(
        '<svg class="die {style}" viewBox="0 0 24 24" role="img" aria-label="{label}"><path d="{outline}"/>'
        '<text x="12" y="16"{smaller_type}>{number}</text></svg>',
        style=style,
        label=label,
        outline=SHAPES.get(sides, ROUND),
        smaller_type=smaller_type,
        number=number,
    )


@register.simple_tag
@functools.cache
def rank_die(dice: Dice, rank: int, mark: str) -> SafeString:
    """A rank is drawn as the die that it rolls, with the system's mark for that rank on it."""
    return _draw(dice.sides, mark, f"rank-{min(rank, DARKEST_RANK):d}", dice.plain)


@register.simple_tag
def face(sides: int, shown: object, counts: bool = True) -> SafeString:
    if not counts:
        return _draw(sides, shown, "face dropped", f"d{sides} showing {shown}, not counted")
    return _draw(sides, shown, "face", f"d{sides} showing {shown}" if sides else "no dice shown")


@register.simple_tag
def rank_cells(sheets: list[Sheet], skill: str) -> SafeString:
    """One row of the party's grid: each character's rank and own chance in the skill."""
    return SafeString("".join(_cell(sheet, skill) for sheet in sheets))


def _cell(sheet: Sheet, skill: str) -> str:
    held = sheet.skills.get(skill)
    chance = sheet.chances.get(skill)
    die = rank_die(held.dice, held.standing.rank, held.mark) if held else ""
    if not chance:
        return f"<td>{die}</td>"
    if not chance.includes_rank_bonus:
        return f'<td>{die}<span class="chance">{escape(chance.text)}</span></td>'
    return f'<td>{die}<span class="chance" title="{escape(chance.why)}">{escape(chance.text)}{BONUS_MARK}</span></td>'


@register.simple_tag
def rank_bonus_key(sheets: list[Sheet]) -> str:
    """Explains the mark in a grid of these sheets, if it has one."""
    if not any(chance.includes_rank_bonus for sheet in sheets for chance in sheet.chances.values()):
        return ""
    return format_html("<p><small>{} This chance includes the rank’s bonus.</small></p>", BONUS_MARK)
