"""Changes to accounts, seats and campaigns. Each is typed, keyword-only and atomic."""
