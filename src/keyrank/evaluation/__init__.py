"""Score keyphrases, ours or anyone's, against those that people chose."""

from keyrank.evaluation.bootstrap import Difference, compare
from keyrank.evaluation.datasets import LabelledDocument, read_labelled, read_predictions
from keyrank.evaluation.metrics import Evaluation, Figures, evaluate

__all__ = [
    "Difference",
    "Evaluation",
    "Figures",
    "LabelledDocument",
    "compare",
    "evaluate",
    "read_labelled",
    "read_predictions",
]
