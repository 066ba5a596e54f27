"""The statistics behind the results page. Each gives None where there is too little data.

The libraries take a second to import, so each function imports its own.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean, stdev

#: The fewest values for an interval, and the fewest questions or games for anything more.
LEAST_FOR_INTERVAL = 3
LEAST_QUESTIONS = 5
LEAST_GAMES = 10
SIGNIFICANT = 0.05

ELO_START, ELO_K = 1500, 32
ELO_ROUNDS = 200
#: Two players, and the first one's score: 1 for a win, 0.5 for a tie and 0 for a loss.
Game = tuple[str, str, float]


@dataclass(frozen=True)
class Estimate:
    value: float
    #: At 95%.
    interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class Difference:
    first: str
    second: str
    #: The first's mean less the second's.
    gap: float
    mann_whitney_u: float
    mann_whitney_p: float
    tukey_p: float | None

    @property
    def is_clear(self) -> bool:
        """By Tukey's test, which allows for the number of pairs, wherever it can be made."""
        return (self.mann_whitney_p if self.tukey_p is None else self.tukey_p) < SIGNIFICANT


@dataclass(frozen=True)
class Anova:
    f: float
    between: int
    within: int
    p: float


@dataclass(frozen=True)
class Differences:
    pairs: list[Difference]
    #: None when no group's scores vary.
    anova: Anova | None


@dataclass(frozen=True)
class Agreement:
    units: int
    #: None when every verdict is the same, and alpha is undefined.
    alpha: float | None


def mean(scores: Sequence[float]) -> Estimate:
    """With Student's interval, cut to the five-point scale."""
    value, count = fmean(scores), len(scores)
    if count < LEAST_FOR_INTERVAL:
        return Estimate(value)
    from scipy import stats

    reach = float(stats.t.ppf(0.975, count - 1)) * stdev(scores) / count**0.5
    return Estimate(value, (max(1, value - reach), min(5, value + reach)))


def percentage(hits: int, count: int) -> Estimate:
    """With Wilson's interval."""
    from scipy import stats

    low, high = stats.binomtest(hits, count).proportion_ci(method="wilson")
    interval = (100 * float(low), 100 * float(high))
    return Estimate(100 * hits / count, interval if count >= LEAST_FOR_INTERVAL else None)


def differences(groups: Mapping[str, Sequence[float]]) -> Differences | None:
    """Mann–Whitney for each pair of groups that are large enough, and ANOVA with Tukey's test."""
    names = [name for name, scores in groups.items() if len(scores) >= LEAST_QUESTIONS]
    if len(names) < 2:
        return None
    from scipy import stats

    samples = [groups[name] for name in names]
    anova = tukey = None
    if any(len(set(scores)) > 1 for scores in samples):
        f, p = stats.f_oneway(*samples)
        anova = Anova(float(f), len(names) - 1, sum(map(len, samples)) - len(names), float(p))
        tukey = stats.tukey_hsd(*samples).pvalue
    pairs = []
    for one, other in combinations(range(len(names)), 2):
        u, p = stats.mannwhitneyu(samples[one], samples[other], alternative="two-sided")
        alike = len({*samples[one], *samples[other]}) == 1
        gap = fmean(samples[one]) - fmean(samples[other])
        tukey_p = None if tukey is None else float(tukey[one, other])
        pairs.append(
            Difference(names[one], names[other], gap, float(u), 1 if alike else float(p), tukey_p)
        )
    return Differences(pairs, anova)


def agreement(verdicts: Iterable[tuple[Hashable, int]], *, ordinal: bool) -> Agreement | None:
    """Krippendorff's alpha over (unit, verdict) pairs, one for each rater of the unit."""
    counts: dict[Hashable, Counter[int]] = {}
    for unit, verdict in verdicts:
        counts.setdefault(unit, Counter())[verdict] += 1
    shared = [count for count in counts.values() if count.total() > 1]
    if len(shared) < LEAST_QUESTIONS:
        return None
    values = sorted({value for count in shared for value in count})
    if len(values) == 1:
        return Agreement(len(shared), None)
    import krippendorff
    import numpy as np

    alpha = krippendorff.alpha(
        value_counts=np.array([[count[value] for value in values] for count in shared]),
        level_of_measurement="ordinal" if ordinal else "nominal",
    )
    return Agreement(len(shared), float(alpha))


def elo(games: Sequence[Game]) -> dict[str, Estimate] | None:
    """Elo depends on the order of play, so this is its mean over many random orders.

    The interval comes from as many replays of games drawn with replacement.
    """
    if len(games) < LEAST_GAMES:
        return None
    import numpy as np

    games = sorted(games)
    players = sorted({player for game in games for player in game[:2]})
    firsts, seconds = np.array([[players.index(a), players.index(b)] for a, b, _ in games]).T
    scores = np.array([game[2] for game in games])
    rng = np.random.default_rng(0)
    shuffled = rng.permuted(np.tile(np.arange(len(games)), (ELO_ROUNDS, 1)), axis=1)
    orders = np.vstack([shuffled, rng.integers(len(games), size=shuffled.shape)])
    ratings = np.full((len(orders), len(players)), float(ELO_START))
    replay = np.arange(len(orders))
    for game in orders.T:
        first, second = (replay, firsts[game]), (replay, seconds[game])
        expected = 1 / (1 + 10 ** ((ratings[second] - ratings[first]) / 400))
        ratings[first] += ELO_K * (scores[game] - expected)
        ratings[second] -= ELO_K * (scores[game] - expected)
    means = ratings[:ELO_ROUNDS].mean(axis=0).tolist()
    lows, highs = np.percentile(ratings[ELO_ROUNDS:], (2.5, 97.5), axis=0).tolist()
    return {player: Estimate(means[i], (lows[i], highs[i])) for i, player in enumerate(players)}
