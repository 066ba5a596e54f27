"""How much a lane writes."""

from worker.drafts import Point
from worker.lanes import Lane


def taken(**options):
    lane, points = Lane((Point((n,), 1, **options) for n in range(500)), None, 10, 0.2), []
    while not lane.exhausted:
        points += lane.take(12, (), ())
    return points


def test_the_writer_tries_the_large_writers_points_only_after_it():
    points = taken(large=True)
    large = [point for point in points if point.large]
    assert 30 <= len(large) <= 35 and points[: len(large)] == large
    assert {p.sentences for p in points[len(large) :]} == {p.sentences for p in large}
    assert len({point.key for point in points}) == len(points)


def test_other_writers_get_one_turn():
    assert len(taken()) == 65
    assert len(taken(method="few-shot", large=True)) == 33
