"""Turn saved job pages into clean records, offline.

The names here and the estimators in `jobextract.adaptation` are the public interface; the rest may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from jobextract.errors import JobExtractError, JobExtractWarning
from jobextract.record import Evidence, Job, Salary

if TYPE_CHECKING:
    from jobextract.batch import extract_many
    from jobextract.labeler.model import Model, load_model
    from jobextract.learning.adapting import adapt
    from jobextract.learning.evaluate import evaluate
    from jobextract.learning.train import train
    from jobextract.pipeline import extract
    from jobextract.values.pay.salary import parse_salary

__version__ = "0.1.0"
__all__ = [
    "Evidence",
    "Job",
    "JobExtractError",
    "JobExtractWarning",
    "Model",
    "Salary",
    "adapt",
    "evaluate",
    "extract",
    "extract_many",
    "load_model",
    "parse_salary",
    "train",
]

# Imported on first use: learning loads scikit-learn, which takes longer than extracting a hundred pages.
_HOMES = {
    "Model": "labeler.model",
    "adapt": "learning.adapting",
    "evaluate": "learning.evaluate",
    "extract": "pipeline",
    "extract_many": "batch",
    "load_model": "labeler.model",
    "parse_salary": "values.pay.salary",
    "train": "learning.train",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'jobextract' has no attribute {name!r}")
    return getattr(import_module(f"jobextract.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
