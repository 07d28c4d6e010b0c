"""Every change to a campaign. Pages and the API call the same functions, and each is keyword-only and atomic.

The two below are the heart of play. The others are imported from the folder that names their subject.
"""

from skills.services.checks.resolving import resolve_check
from skills.services.training.advancing import advance_training

__all__ = ["advance_training", "resolve_check"]
