"""The error that users see."""


class ArcadedError(Exception):
    """Something the user can put right. The message names the cause and, if known, the remedy."""
