"""The choices of who sees a roll, in words."""

from skills.rules import Visibility

# As the choice of who sees a roll, this leaves it to the skill.
USUAL = "usual"
MEANINGS = {
    Visibility.PUBLIC: "everyone sees it",
    Visibility.PRIVATE: "only its player and the referee see it",
    Visibility.BLIND: "only the referee sees how it went",
    Visibility.SECRET: "only the referee knows of it",
}
# A call against hidden opponents alone.
CALLED_ALONE = "only the player called learns of it, and sees their own total without your note"
# The roller's list follows the words "Who sees it", and has to fit a phone.
SHORT_LABELS = {
    USUAL: "All, unless marked",
    Visibility.PUBLIC: "Public: everyone",
    Visibility.PRIVATE: "Private: player, referee",
    Visibility.BLIND: "Blind: result to referee",
    Visibility.SECRET: "Secret: referee only",
}


# On a sheet, beside a skill that has this mark. A player who rolls a secret skill knows of it, so that is blind.
FOR_A_PLAYER = {
    Visibility.PRIVATE: "Only you and the referee see this roll.",
    Visibility.BLIND: "Only the referee sees how it goes.",
    Visibility.SECRET: "Only the referee sees how it goes.",
}
