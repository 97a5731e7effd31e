"""Regular expressions that cost a cold start nothing."""

import re
from typing import Any, AnyStr, cast


class _Uncompiled:
    def __init__(self, pattern: AnyStr, flags: int) -> None:
        self._source: tuple[Any, int] = pattern, flags

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, found := getattr(re.compile(*self._source), name))
        return found


def on_first_use(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """A pattern that is compiled when it is needed. One made of the languages' words takes milliseconds."""
    return cast("re.Pattern[AnyStr]", _Uncompiled(pattern, flags))
