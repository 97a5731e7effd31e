"""What a model says of itself: the outputs and the feature blocks of each of its stages."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from jobextract.labeler.features.lexicon import Lexicon

ANY_LIST = "any"  # the list stages' last output: whether a fragment is in some list field
PHRASE = " phrase"  # ends an output that judges a mention by its text alone, wherever it stands


@dataclass(frozen=True)
class Signature:
    outputs: tuple[str, ...]
    blocks: tuple[str, ...]
    widths: tuple[int, ...] = field(default=(), compare=False)  # of dense blocks, once the stage is trained


@dataclass(frozen=True)
class Design:
    """All that decides a model's features."""

    stages: Mapping[str, Signature]
    lexicon: Lexicon

    @property
    def list_fields(self) -> tuple[str, ...]:
        return self.stages["sentences"].outputs[:-1]

    @property
    def single_fields(self) -> tuple[str, ...]:
        return tuple(name for name in self.stages["mentions"].outputs if not name.endswith(PHRASE))

    @property
    def phrase_types(self) -> tuple[str, ...]:
        outputs = self.stages["mentions"].outputs
        return tuple(name.removesuffix(PHRASE) for name in outputs if name.endswith(PHRASE))

    @property
    def thresholds(self) -> Mapping[str, float]:
        """The least confidence at which each single field is given, and a page is an ad."""
        found: Mapping[str, float] = self.lexicon.tables["thresholds"]
        return found

    def mention_column(self, output: str) -> int:
        return self.stages["mentions"].outputs.index(output)

    def with_stages(self, stages: Mapping[str, Signature]) -> "Design":
        return replace(self, stages={**self.stages, **stages})
