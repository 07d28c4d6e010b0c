"""Downtime: courses, projects and absences, when each begins, how it runs, what it costs, and their conflicts."""
