"""Lists of results, such as a reaction's, which give words for each total of the dice."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from campaign import limits
from campaign.errors import Refusal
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
DASHES = str.maketrans("−–—", "---")


@dataclass(frozen=True)
class ListedResult:
    """It holds from its total up to the next result's."""

    total: int
    text: str


# In order of total.
ResultList = tuple[ListedResult, ...]


def result_for(results: ResultList, total: int) -> str:
    """A total below the list takes the first result."""
    reached = [result for result in results if result.total <= total] or results[:1]
    return reached[-1].text if reached else ""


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


def read_result_lines(typed: str) -> ResultList:
    """Reads one result from each line, such as `2: Attacks` or `3-5 Hostile`."""
    lines = limits.clean_paragraphs(typed, "results", LONGEST_LIST).splitlines()
    spans = [_read_line(" ".join(line.split())) for line in lines if line.strip()]
    results = tidied_results(tuple(result for result, _ in spans))
    last_totals = {result.total: last for result, last in spans}
    for earlier, later in pairwise(results):
        _must_meet(last_totals[earlier.total], later.total)
    return results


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
