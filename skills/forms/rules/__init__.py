"""The forms that change a campaign’s rules: an editor for each part of them, and the ways to replace them whole."""
