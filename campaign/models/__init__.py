from campaign.models.accounts import Invitation, Receipt, SiteSecret, Token, User
from campaign.models.campaigns import Campaign, Member, Role
from campaign.models.journal import Audience, Entry

__all__ = ["Audience", "Campaign", "Entry", "Invitation", "Member", "Receipt", "Role", "SiteSecret", "Token", "User"]
