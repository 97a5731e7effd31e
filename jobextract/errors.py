"""The errors that carry a message meant for the user."""


class JobExtractError(Exception):
    """A call that cannot be carried out. The message names the cause in one line."""


class PageError(JobExtractError):
    """One input cannot be read. In a batch this becomes the record's `error`, and the batch goes on."""


class JobExtractWarning(UserWarning):
    """Something that a user gave was passed over or guessed at. The message says what, in one line."""
