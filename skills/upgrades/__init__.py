"""All that knows what earlier releases stored, as plain functions over plain data.

| Module | Brings up to date |
|---|---|
| `first_release`, `first_release_rules` | What 1.0 stored, to what 2.0 stores |
| `second_release`, and each module whose name begins so | What 2.0 stored, to what 3.0 stores |
| `campaign_file` | An export of any version, through the modules above |

A step is a function in the module of the release that it reads. A migration calls it for a database's rows, and
`campaign_file` for an export's. Once it is released a step never changes, so it imports none of the live code.
"""
