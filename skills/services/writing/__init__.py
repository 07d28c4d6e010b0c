"""What every service shares: the frame around a write, and rehearsing one for a preview."""
