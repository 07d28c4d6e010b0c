"""Skill systems: their ranks, dice, abilities and settings."""
