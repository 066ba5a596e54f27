import pytest

from courses import statistics


def test_a_mean_has_students_interval_within_the_scale():
    # The standard error is 0.447, and t(4) is 2.776.
    assert statistics.mean([2, 2, 3, 4, 4]).interval == pytest.approx((1.758, 4.242), abs=1e-3)
    assert statistics.mean([4, 5, 5]).interval[1] == 5
    assert statistics.mean([4, 5]) == statistics.Estimate(4.5)


def test_a_rate_has_wilsons_interval():
    assert statistics.percentage(8, 10).interval == pytest.approx((49.02, 94.33), abs=0.01)


def test_differences_between_three_groups():
    low = [1.0, 1.1, 1.2, 1.3, 1.4]
    groups = {"a": low, "b": [x + 0.05 for x in low], "c": [x + 1 for x in low], "few": [5] * 4}
    found = statistics.differences(groups)
    # The mean squares are 1.5875 between the groups and 0.025 within them.
    assert (found.anova.f, found.anova.between, found.anova.within) == (pytest.approx(63.5), 2, 12)
    assert [(p.first, p.second, p.is_clear) for p in found.pairs] == [
        ("a", "b", False),
        ("a", "c", True),
        ("b", "c", True),
    ]
    # Two of the 252 ways to split ten ranks are this extreme.
    assert (found.pairs[1].mann_whitney_u, found.pairs[1].mann_whitney_p) == (
        0,
        pytest.approx(2 / 252),
    )


def test_tukeys_test_of_two_groups_is_the_t_test():
    (pair,) = statistics.differences({"a": [1, 2, 2, 2, 3], "b": [2, 3, 3, 3, 4]}).pairs
    assert pair.tukey_p == pytest.approx(0.0558, abs=1e-4)  # t(8) = 2.236
    assert not pair.is_clear


def test_scores_that_never_vary_give_no_false_figure():
    found = statistics.differences({"a": [5] * 5, "b": [5] * 5})
    assert (found.anova, found.pairs[0].mann_whitney_p, found.pairs[0].is_clear) == (None, 1, False)
    same = [(unit, 5) for unit in range(5)] * 2
    assert statistics.agreement(same, ordinal=True) == statistics.Agreement(5, None)


@pytest.mark.parametrize(("ordinal", "alpha"), [(False, 0.743), (True, 0.815)])
def test_alpha_on_krippendorffs_worked_example(ordinal, alpha):
    observers = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
    verdicts = [(unit, int(v)) for row in observers for unit, v in enumerate(row) if v != "."]
    found = statistics.agreement(verdicts, ordinal=ordinal)
    assert (found.units, found.alpha) == (11, pytest.approx(alpha, abs=1e-3))


def test_elo_starts_at_1500_and_moves_by_32():
    ties = [("c", "d", 0.5)] * 8
    found = statistics.elo([("a", "b", 1), ("b", "a", 0), *ties])
    # The first win gives 16 points, and the second 32 / (1 + 10 ** (32 / 400)).
    values = [found[player].value for player in "abc"]
    assert values == pytest.approx([1530.53, 1469.47, 1500], abs=0.01)
    assert found["a"].interval[0] <= values[0] < found["a"].interval[1]


def test_elo_does_not_favour_the_latest_games():
    found = statistics.elo([("a", "b", 1)] * 20 + [("a", "b", 0)] * 20)
    assert found["a"].value == pytest.approx(1500, abs=5)


def test_too_little_data_gives_nothing():
    assert statistics.differences({"a": [1, 2, 3, 4, 5], "b": [1, 2, 3, 4]}) is None
    assert statistics.agreement([(unit, 3) for unit in range(20)], ordinal=True) is None
    assert statistics.elo([("a", "b", 1)] * 9) is None
