"""Reads the values in a roster's cells, as people write them."""

import re
import unicodedata

from campaign import limits
from campaign.errors import Refusal
from skills.rules import read_coins

BLANKS = {"", "-", "--", "–", "—", "?", "n/a", "na", "none", "null"}
NOT_PLAYERS = {"npc", "referee", "the referee", "dm", "gm"}
# What a spreadsheet shows for a formula that failed, such as #N/A, #DIV/0!, #NAME? or Err:502.
ERROR = re.compile(r"#(N/A|NV|[A-Z/0]{3,12}[!?])|Err:[0-9]{3}", re.IGNORECASE)
# A workbook's reader puts this in a cell whose formula failed, or has no saved result.
FAILED_FORMULA = "#ERROR!"
DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}.*|[0-9]{1,2}-[a-z]{3}|[a-z]{3}-[0-9]{1,2}")
EXCEPTIONAL = re.compile(r"18 ?[/(\[] ?[0-9]{2,3}%? ?[)\]]?")
YES, NO = {"yes", "y", "true", "1", "x"}, {"no", "n", "false", "0"}
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")
WIKILINK = re.compile(r"\[\[(?P<page>[^\[\]|\\]{1,300})(?:\\?\|(?P<shown>[^\[\]|]{1,300}))?\]\]")
WHOLE = r"(-?[0-9]{1,9})(?:[.,]0+)?"
LEVEL = re.compile(rf"(?:(?:level|lvl|lv|l)\.? ?)?{WHOLE}(?:st|nd|rd|th)?")
# 18/26 and 18(75) are exceptional strength; 15 +1 and 15 (+1) carry their modifier.
SCORE = re.compile(rf"{WHOLE} ?(?:/ ?[+-]?[0-9]{{1,3}}%?|[(\[] ?[+±-]? ?[0-9]{{1,3}}%? ?[)\]]|[+-] ?[0-9])?")
SCIENTIFIC = re.compile(r"[0-9](\.[0-9]+)?e\+?0?[0-9]")
GOLD = re.compile(
    r"(?P<sign>[+-]?)(?P<whole>[0-9]{1,12}|[1-9][0-9]{0,2}(?P<mark>[ ,.'’])[0-9]{3}(?:(?P=mark)[0-9]{3}){0,3})"
    r"(?P<fraction>[.,][0-9]+)?"
)


def shielded(text: str) -> str:
    """Text that a spreadsheet would run as a formula gets the apostrophe that keeps it text."""
    return f"'{text}" if text.lstrip("' ").startswith(FORMULA_STARTS) else text


def text(cell: str) -> str:
    cell = without_wikilinks(cell.strip())
    return cell[1:] if cell.startswith("'") and cell.lstrip("' ").startswith(FORMULA_STARTS) else cell


def without_wikilinks(written: str) -> str:
    """`[[Page]]` and `[[Page|Shown]]` become the words that a reader sees."""
    return WIKILINK.sub(lambda link: link["shown"] or link["page"].rpartition("/")[2].partition("#")[0], written)


def _plain(cell: str) -> str:
    tidy = limits.clean_line(unicodedata.normalize("NFKC", cell), "value")
    plain = tidy.lstrip("'").lower().translate(limits.MINUS_SIGNS)
    return f"{float(plain):.2f}" if SCIENTIFIC.fullmatch(plain) else plain


def _number(cell: str, pattern: re.Pattern[str], what: str) -> int | None:
    if (plain := _plain(cell)) in BLANKS:
        return None
    if DATE.fullmatch(plain):
        raise Refusal(f"The spreadsheet has made a date of this, “{cell}”. Format the cell as text, and type it again.")
    if not (found := pattern.fullmatch(plain)):
        raise Refusal(f"“{cell}” is not {what}. Give one whole number, or leave it blank.")
    return int(found[1])


def level(cell: str) -> int | None:
    return _number(cell, LEVEL, "a level")


def points(cell: str) -> int | None:
    return _number(cell, re.compile(WHOLE), "a number of points")


def score(cell: str) -> int | None:
    return _number(cell, SCORE, "a score") or None


def is_exceptional(strength: str) -> bool:
    return bool(EXCEPTIONAL.fullmatch(strength))


def gold(cell: str) -> int | None:
    """Rounded down. `1,200` has a thousands mark, `1182,5` a decimal one, and `1.200` could have either."""
    if (plain := _plain(cell)) in BLANKS:
        return None
    if re.search(r"[0-9] ?(?:[pesc]\.?p|platinum|electrum|silver|copper)\b", plain):
        return read_coins(plain).gold
    plain = re.sub(r" ?(gp|g\.p\.|gold|g)\.?$", "", plain)
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}", plain):
        raise Refusal(f"“{cell}” could be read two ways. Write it as {plain.replace('.', '')} or as {plain[:-4]}.")
    if limits.THOUSANDS.fullmatch(plain):
        return int(plain.replace(",", ""))
    if not (found := GOLD.fullmatch(plain)):
        raise Refusal(f"“{cell}” is not an amount of gold. Give a number of gp, or leave it blank.")
    return int(found["sign"] + re.sub(r"[^0-9]", "", found["whole"]))


def experience(cell: str) -> list[int]:
    """A total, perhaps with what the next level takes, as in `3,400 / 5,000`."""
    parts = re.sub(r" ?xp\b", "", _plain(cell)).split("/")
    if parts[0] in BLANKS:
        return []
    digits = [re.sub(r"[ ,.'’](?=[0-9]{3}(?![0-9]))", "", part.strip()) for part in parts]
    found = [re.fullmatch(r"([0-9]{1,9})(?:[.,][0-9]+)?", each) for each in digits]
    if len(found) > 2 or not all(found):
        raise Refusal(f"“{cell}” is not an amount of experience.")
    return [int(each[1]) for each in found if each]


def bonus(cell: str) -> int:
    """A workbook gives a cell that shows 10% as 0.1."""
    if (plain := _plain(cell)) in BLANKS:
        return 0
    found = re.fullmatch(r"([+-]?[0-9]{1,3})(?:\.0+)? ?%?|([+-]?0[.,][0-9]{1,2})", plain)
    percent = found and (int(found[1]) if found[1] else round(100 * float(found[2].replace(",", "."))))
    if percent is None or abs(percent) > limits.EXPERIENCE_BONUS:
        raise Refusal(f"“{cell}” is not a percentage from -100 to 100.")
    return percent


def yes(cell: str) -> bool:
    if (plain := _plain(cell)) not in YES | NO | BLANKS:
        raise Refusal(f"“{cell}” is neither yes nor no.")
    return plain in YES


def unless_blank(cell: str) -> str:
    """A dash and its like stand for an empty cell."""
    return "" if cell.lower() in BLANKS else cell


def unless_error(cell: str) -> str:
    if ERROR.fullmatch(cell):
        raise Refusal("This cell’s formula has failed, or has no saved result. Type its value, or leave it blank.")
    return cell


def player(cell: str) -> str:
    """The referee's own characters have no player."""
    name = limits.clean_line(unless_blank(cell), "player")
    return "" if name.lower() in NOT_PLAYERS else name
