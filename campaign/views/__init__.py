"""Pages for accounts, seats and calendars, and the plumbing that every page shares."""
