"""Lists of results, such as a reaction's, which give words for each total of the dice."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from campaign import limits
from campaign.errors import Refusal
from skills.rules.checks.amounts import with_dice_thrown
from skills.rules.checks.dice import Dice, Thrower
from skills.rules.checks.phrases import LARGEST_NUMBER

MOST_RESULTS = 100
LONGEST_LIST = 40_000
TOTAL = "-?[0-9]{1,9}"
# The totals, as in `2`, `3-5`, `2 or less` or `12+`, then a mark or a space, and then the words.
LINE = re.compile(
    rf"(?P<first>{TOTAL})(?: ?(?:-|to) ?(?P<last>{TOTAL})|\+| or (?:less|lower|more|higher))?"
    r"(?: ?[:.)-] | ?:| )(?P<text>.+)",
    re.IGNORECASE,
)
TOTALS_ALONE = re.compile(rf"{TOTAL}(?: ?- ?{TOTAL})?[.:)]?")
STARTS_WITH_DICE = re.compile(r"(?P<count>[0-9]{0,3})d(?P<sides>[0-9]{1,4}|%)(?!\w)", re.IGNORECASE)
# What a pasted table has besides its results: a row of dashes, and headings such as `d6 Monster`.
RULING = re.compile(r"[-:=+ ]*")
HEADING_WORDS = re.compile(
    r"(?:(?:[0-9]*d[0-9%]+|die|dice|roll|no|number|appearing|monsters?|creatures?|encounters?|results?|reaction)\b\W*)+",
    re.IGNORECASE,
)
FIRST_HEADING = re.compile(r"(?:d[0-9%]+|die|dice|roll|no\.?|#)(?!\w).*", re.IGNORECASE)
BULLET = re.compile(r"^[-*•] ")
DASHES = str.maketrans("−–—", "---")


@dataclass(frozen=True)
class ListedResult:
    """It holds from its total up to the next result's."""

    total: int
    text: str


# In order of total.
ResultList = tuple[ListedResult, ...]


def result_for(results: ResultList, total: int) -> ListedResult | None:
    """A total below the list takes the first result."""
    reached = [result for result in results if result.total <= total] or results[:1]
    return reached[-1] if reached else None


def with_result_thrown(results: ResultList, total: int, thrower: Thrower) -> ResultList:
    """Throws any dice in the words of the result that this total reaches."""
    reached = result_for(results, total)
    return tuple(
        ListedResult(each.total, with_dice_thrown(each.text, thrower)) if each is reached else each for each in results
    )


def tidied_results(results: ResultList) -> ResultList:
    if len(results) > MOST_RESULTS:
        raise Refusal(f"A list can have {MOST_RESULTS} results, not {len(results):,}.", "results")
    in_order = sorted(map(_tidied, results), key=lambda result: result.total)
    for earlier, later in pairwise(in_order):
        if earlier.total == later.total:
            raise Refusal(f"Two results start at {later.total}.", "results")
    return tuple(in_order)


def _tidied(result: ListedResult) -> ListedResult:
    if abs(result.total) > LARGEST_NUMBER:
        raise Refusal(f"A result’s total can be at most ±{LARGEST_NUMBER:,}, not {result.total:,}.", "results")
    try:
        text = limits.clean_line(result.text, f"result for {result.total}", limits.NOTE)
    except Refusal as refusal:
        raise Refusal(refusal.message, "results") from None
    if not text.strip(":.)-"):
        raise Refusal(f"The result for {result.total} has no words.", "results")
    return ListedResult(result.total, text)


def read_results_by_total(texts: Mapping[str, str]) -> ResultList:
    """Reads a list such as `{"2": "Attacks", "3": "Hostile"}`."""
    results = []
    for total, text in texts.items():
        if not re.fullmatch(TOTAL, total):
            raise Refusal(f"“{limits.clean_line(total[:30], 'results')}” is not a total, such as 2.", "results")
        results.append(ListedResult(int(total), text))
    return tidied_results(tuple(results))


def read_result_lines(typed: str, dice: Dice | None = None) -> ResultList:
    """Reads one result from each line, such as `2: Attacks` or `3-5 Hostile`.

    A list with no totals has one line for each total of the dice, or with no dice counts from 1.
    """
    lines = _lines_of_a_pasted_table(typed)
    if _is_unnumbered(lines):
        return _numbered(lines, dice)
    spans = list(map(_read_line, lines))
    results = tidied_results(tuple(result for result, _ in spans))
    last_totals = {result.total: last for result, last in spans}
    for earlier, later in pairwise(results):
        _must_meet(last_totals[earlier.total], later.total)
    return results


def _is_unnumbered(lines: list[str]) -> bool:
    """Beside `1d6 goblins`, the line `2 trolls` gives a number of trolls, and is no result for a total of 2."""
    without_totals = [line for line in lines if not _has_a_total(line)]
    return len(lines) > 1 and (without_totals == lines or any(map(STARTS_WITH_DICE.match, without_totals)))


def _lines_of_a_pasted_table(typed: str) -> list[str]:
    text = limits.clean_paragraphs(typed, "results", LONGEST_LIST)
    printed = [_without_markdown(line) for line in text.splitlines() if line.strip()]
    is_ruled_off = len(printed) > 2 and RULING.fullmatch(printed[1]) and not _has_a_total(printed[0])
    lines = [line for line in printed if not RULING.fullmatch(line)]
    if len(lines) > 1 and (is_ruled_off or _is_headings(lines[0], lines[1:])):
        del lines[0]
    return _with_cells_joined(lines)


def _without_markdown(line: str) -> str:
    is_a_row = line.lstrip().startswith("|")
    return " ".join((line.replace("|", " ").replace("**", "") if is_a_row else line).split())


def _is_headings(first: str, rest: list[str]) -> bool:
    """`1d6 goblins` may be a result. So dice head a list only if its totals run up to their highest."""
    if HEADING_WORDS.fullmatch(first):
        return True
    if not all(map(_has_a_total, rest)):
        return False
    dice = STARTS_WITH_DICE.match(first)
    if FIRST_HEADING.fullmatch(first) or not dice:
        return bool(FIRST_HEADING.fullmatch(first))
    last_result, last_total = _read_line(rest[-1])
    sides = 100 if dice["sides"] == "%" else int(dice["sides"])
    return (last_total or last_result.total) >= int(dice["count"] or 1) * sides


def _with_cells_joined(lines: list[str]) -> list[str]:
    """A table that is copied from a PDF may have each cell on a line of its own."""
    totals, words = lines[::2], lines[1::2]
    if len(totals) == len(words) and all(TOTALS_ALONE.fullmatch(each.translate(DASHES)) for each in totals):
        return [f"{total} {text}" for total, text in zip(totals, words, strict=True)]
    return lines


def _has_a_total(line: str) -> bool:
    return bool(LINE.fullmatch(line.translate(DASHES)))


def _numbered(lines: list[str], dice: Dice | None) -> ResultList:
    if dice and len(lines) != dice.highest - dice.lowest + 1:
        totals = f"{dice} has {dice.highest - dice.lowest + 1} totals"
        raise Refusal(
            f"The list has {len(lines):,} lines, and {totals}. Number the lines, as in “1-2 Rats”.", "results"
        )
    numbered = enumerate(lines, start=dice.lowest + dice.add if dice else 1)
    return tidied_results(tuple(ListedResult(total, BULLET.sub("", line)) for total, line in numbered))


def die_for(typed: str) -> str:
    """The one die that suits a list which starts at 1, such as `d8`. It is empty for any other list."""
    results = read_result_lines(typed)
    if not results or results[0].total != 1:
        return ""
    lines = _lines_of_a_pasted_table(typed)
    ends = [] if _is_unnumbered(lines) else [_read_line(line)[1] or 0 for line in lines]
    return f"d{max([results[-1].total, *ends])}"


def _read_line(line: str) -> tuple[ListedResult, int | None]:
    """The result, and the last total of its range if it was given one."""
    found = LINE.fullmatch(line.translate(DASHES))
    if not found:
        raise Refusal(f"“{line[:30]}” needs a total and then words, as in “2: Attacks” or “3-5 Hostile”.", "results")
    result = ListedResult(_total(found["first"]), line[found.start("text") :])
    last = _total(found["last"]) if found["last"] else None
    if last is not None and last < result.total:
        raise Refusal(f"The range from {result.total} to {last} runs backwards.", "results")
    return result, last


def _total(typed: str) -> int:
    """Percentile tables print 100 as zeros."""
    return 100 if typed == "00" else int(typed)


def _must_meet(last: int | None, next_total: int) -> None:
    """A result holds until the next one, so a range that ends anywhere else would not mean what it says."""
    if last is None:
        return
    if last >= next_total:
        raise Refusal(f"Two results cover a total of {next_total}.", "results")
    if last + 1 < next_total:
        raise Refusal(f"No result covers a total of {last + 1}.", "results")
