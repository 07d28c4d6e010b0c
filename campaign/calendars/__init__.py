"""A campaign counts time in whole days, and a calendar only labels them. Nothing here knows Django.

Start with `shape`, which says what a calendar is made of, and `almanac`, which turns days into dates and back.
"""
