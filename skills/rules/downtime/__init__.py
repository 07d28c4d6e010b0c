"""Downtime: courses and absences, how a course runs, what one would cost, and what conflicts with what."""
