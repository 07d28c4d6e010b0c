"""Reads a pasted webhook address. Only its id, token and thread are kept, so nothing is ever sent elsewhere."""

import re

from campaign.errors import Refusal

WEBHOOKS = "https://discord.com/api/v10/webhooks"
PASTED = re.compile(
    r"https://(?i:(?:canary\.|ptb\.)?discord(?:app)?\.com)/api(?:/v[0-9]{1,2})?/webhooks/"
    r"(?P<id>[0-9]{1,30})/(?P<token>[A-Za-z0-9_-]{1,200})/?(?:\?(?P<query>[^#\s]*))?"
)
THREAD = re.compile(r"(?:^|&)thread_id=([0-9]{1,30})(?:&|$)")


def rebuilt(pasted: str) -> str:
    found = PASTED.fullmatch(pasted.strip())
    if not found:
        raise Refusal("That is not a Discord webhook’s address. It begins https://discord.com/api/webhooks/.", "url")
    thread = THREAD.search(found["query"] or "")
    address = f"{WEBHOOKS}/{found['id']}/{found['token']}?wait=true"
    return address + (f"&thread_id={thread[1]}" if thread else "")
