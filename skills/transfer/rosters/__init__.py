"""Reads a party from spreadsheets and Foundry actors, and writes CSV downloads."""
