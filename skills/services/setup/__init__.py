"""Starting a campaign, and changing its settings and its lists."""
