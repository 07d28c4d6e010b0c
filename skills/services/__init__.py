"""Every change to a campaign. Pages and the API both call these; each is typed, keyword-only and atomic."""
