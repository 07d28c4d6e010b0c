"""Checks: dice and chances, preparing a check from a request, its verdict and odds, and their wording."""
