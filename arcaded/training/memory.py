"""What a model remembers of its training data: enough to tell a new game from the old ones.

Rows of features are summarised as a few Gaussian clouds, from which look-alike rows can be drawn.
No play can be recovered from them.
"""

import msgspec
import numpy as np
from sklearn.cluster import KMeans

from arcaded.engine.features import NAMES, Array
from arcaded.engine.model import Model
from arcaded.errors import ArcadedError
from arcaded.storage.models import decode, encode
from arcaded.training.samples import Samples

AXES = 10
CLOUDS_PER_CLASS = 6
ROWS_PER_CLASS = 6000


class Cloud(msgspec.Struct):
    share: float
    mean: Array
    axes: Array
    """The main directions of variation, each as long as its standard deviation."""
    spread: Array
    """Each feature's standard deviation apart from the axes."""

    def __post_init__(self) -> None:
        shapes = {self.mean.shape, self.axes.shape[1:], self.spread.shape}
        if shapes != {(len(NAMES),)} or not 0 <= self.share <= 1:
            raise ValueError("a cloud does not match the features")


class Summary(msgspec.Struct):
    game: str
    clouds: list[Cloud]
    seconds: float = 0
    from_labels: bool = False
    """Made by `improve`, whose next run replaces it."""

    def draw(self, count: int, random: np.random.Generator) -> Array:
        parts = []
        for cloud in self.clouds:
            rows = max(1, round(count * cloud.share))
            along = random.standard_normal((rows, len(cloud.axes))) @ cloud.axes
            apart = random.standard_normal((rows, len(cloud.mean))) * cloud.spread
            parts.append(cloud.mean + along + apart)
        return np.concatenate(parts)


class Memory(msgspec.Struct):
    trained: list[Summary]
    taught: list[Summary] = []

    def encoded(self) -> msgspec.Raw:
        return msgspec.Raw(encode(self))


def of_model(model: Model) -> Memory:
    try:
        return decode(model.memory, Memory)
    except ValueError as error:
        raise ArcadedError(f"the model cannot learn: its statistics are damaged: {error}") from None


def of_training(samples: Samples, seed: int) -> Memory:
    random = np.random.default_rng(seed)
    summaries = []
    for label, game in enumerate(samples.classes):
        chances = samples.weights * (samples.labels == label)
        rows = random.choice(samples.rows, ROWS_PER_CLASS, p=chances / chances.sum())
        summaries.append(Summary(game, clouds_of(rows, CLOUDS_PER_CLASS)))
    return Memory(summaries)


def clouds_of(rows: Array, count: int) -> list[Cloud]:
    count = min(count, len(np.unique(rows, axis=0)))
    groups = KMeans(count, random_state=0).fit_predict(rows)
    return [_cloud(rows[groups == group], len(rows)) for group in np.unique(groups)]


def _cloud(rows: Array, total: int) -> Cloud:
    variances, directions = np.linalg.eigh(np.cov(rows, rowvar=False, bias=True))
    axes = (directions * np.sqrt(variances.clip(0))).T[-AXES:]
    spread = np.sqrt((rows.var(0) - np.square(axes).sum(0)).clip(0))
    return Cloud(round(len(rows) / total, 4), rows.mean(0).round(3), axes.round(3), spread.round(3))
