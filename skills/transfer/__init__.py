"""Parties and campaigns, in and out."""
