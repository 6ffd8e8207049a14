"""The outputs that the teacher and the student share, and their loss. See `keyrank.opinions.outputs`."""

import numpy as np
import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits as binary_loss

from keyrank.opinions.outputs import ASPECT, BARRIER, BEGINS, IMPLICIT, KEY, OUTPUTS, QUERY, REACH
from training.opinions.corpus import Targets

LEAST_OPINION = 0.08
"""A token that is less likely to be in an opinion is not asked about its links."""


class Heads(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.linear = nn.Linear(width, OUTPUTS)
        nn.init.normal_(self.linear.weight, std=0.3 / width**0.5)
        self.linear.bias.data.zero_()[[0, BARRIER]] = torch.tensor([3.0, 0.2])
        self.places = nn.Parameter(torch.zeros(2 * REACH + 1, KEY - QUERY))
        self.distances = nn.Parameter(-1 - torch.log1p(torch.arange(-REACH, REACH + 1).abs()) / 2)

    def links(self, outputs: torch.Tensor, owner: torch.Tensor, asked: torch.Tensor) -> tuple[torch.Tensor, ...]:
        """The logits of the `asked` tokens' links, and which of them are within the token's own stretch."""
        places = asked[:, None] + torch.arange(-REACH, REACH + 1)
        others = places.clamp(0, len(outputs) - 1)
        barrier, query = outputs[:, BARRIER].relu().cumsum(0), outputs[asked, QUERY:KEY]
        logits = (query @ outputs[:, KEY:].T + outputs[:, ASPECT]).gather(1, others) + query @ self.places.T
        logits = logits + self.distances - (barrier[others] - barrier[asked, None]).abs()
        return logits, (places == others) & (owner[others] == owner[asked, None])

    def loss(self, outputs: torch.Tensor, owner: np.ndarray, targets: Targets, rows: np.ndarray) -> torch.Tensor:
        """The mean over tokens."""
        opinion = torch.from_numpy(targets.opinion[rows]).float()
        asked = torch.nonzero(opinion[:, 0] < 1 - LEAST_OPINION)[:, 0]
        begins, implicit, links = (torch.from_numpy(each[rows[asked.numpy()]]).float() for each in targets[1:])
        logits, is_inside = self.links(outputs, torch.from_numpy(owner), asked)
        given = (binary_loss(logits, links, reduction="none") * is_inside).sum(1) / 2
        given = given + binary_loss(outputs[asked, IMPLICIT], implicit, reduction="none") / 2
        # The first token of an opinion counts in full and the others by half, so that long opinions do not dominate.
        given = given * (1 + begins) / 2 + binary_loss(outputs[asked, BEGINS], begins, reduction="none") / 3
        tagging = -(opinion * outputs[:, :BEGINS].log_softmax(1)).sum()
        return (tagging + (given * (1 - opinion[asked, 0])).sum()) / len(rows)

    def predict(self, outputs: torch.Tensor, owner: np.ndarray, targets: Targets, rows: np.ndarray) -> None:
        """Fill in some rows of `targets`."""
        targets.opinion[rows] = outputs[:, :BEGINS].softmax(1).numpy()
        targets.begins[rows], targets.implicit[rows] = outputs[:, [BEGINS, IMPLICIT]].sigmoid().numpy().T
        logits, is_inside = self.links(outputs, torch.from_numpy(owner), torch.arange(len(rows)))
        targets.links[rows] = (logits.sigmoid() * is_inside).numpy()
