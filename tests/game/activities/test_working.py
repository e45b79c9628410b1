"""Chi-square by hand, against SciPy."""

import pytest
from scipy import stats

from app.game.activities import working
from app.game.statistics import ChiSquare, TwoWay, mark

CLASS = ChiSquare({"rock": 43, "paper": 23, "scissors": 34})


@pytest.mark.parametrize(
    "typed", ["6.02", " 6,02 ", "٦٫٠٢", "６．０２", "६.०२", "χ² = 6.02", "6.02.", "+6.020"]
)
def test_an_answer_is_read_as_people_type_it(typed):
    assert working.read_number(typed) == 6.02


@pytest.mark.parametrize("typed", ["", ".", "six", "6 02", "1,234.5", "-6", "nan", "1e9", "9" * 99])
def test_what_is_not_one_number_is_not_read(typed):
    assert working.read_number(typed) is None


def test_within_five_hundredths_or_two_percent_is_right():
    assert [working.is_right(each, CLASS) for each in (5.89, 5.9, 6, 6.14, 6.15)] == [
        False,
        True,
        True,
        True,
        False,
    ]
    small = ChiSquare({"rock": 6, "paper": 5, "scissors": 4})
    assert [working.is_right(each, small) for each in (0.34, 0.35, 0.45, 0.46)] == [False, True, True, False]


@pytest.mark.parametrize("degrees", [1, 2, 4])
def test_the_mark_is_scipys(degrees):
    assert mark(0.05, degrees) == pytest.approx(stats.chi2.isf(0.05, degrees), abs=0.001)


@pytest.mark.parametrize("test", [CLASS, TwoWay([[150, 190, 160], [170, 160, 150]])])
def test_the_classes_that_throw_by_chance_follow_the_distribution_and_never_change(test):
    statistics = working.by_chance(test)
    assert len(statistics) == 200
    assert stats.kstest(statistics, stats.chi2(2).cdf).pvalue > 0.01
    working._simulated.cache_clear()
    assert working.by_chance(test) == statistics
