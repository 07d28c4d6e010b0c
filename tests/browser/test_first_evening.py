import re
import sqlite3
from contextlib import closing

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from campaign import manual
from tests.browser import first_evening
from tests.browser.audits import audit
from tests.server import Server


@pytest.mark.slow
def test_the_manual_s_first_evening_can_be_followed(tmp_path, hands):
    """It is on SQLite, as that reader's site is."""
    with Server(tmp_path) as server:
        referee, player, backup = first_evening.play(server.start(), hands)
        # No other browser test signs in as the owner.
        referee.page.add_init_script(AXE_SCRIPT)
        for path in ("/site", "/site/backups"):
            referee.page.goto(server.url + path)
            assert audit(referee.page) == []
    with closing(sqlite3.connect(backup)) as database:
        assert database.execute("SELECT name, day FROM campaign_campaign").fetchall() == [("The Marches", 30)]

    page = (manual.FOLDER / "first-evening.md").read_text("utf-8")
    steps = page[page.index("## 2.") : page.index("## Next")]
    named = {" ".join(label.split()).lower() for label in re.findall(r"\*\*(.+?)\*\*", steps, re.DOTALL)}
    tapped = " | ".join([*referee.tapped, *player.tapped]).lower()
    assert [label for label in named if label not in tapped] == []
