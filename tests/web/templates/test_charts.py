from fractions import Fraction

import pytest
from bs4 import BeautifulSoup
from flask import get_template_attribute

from app.web.charts import bar_chart


@pytest.mark.parametrize(
    ("counts", "shown"),
    [
        ([43, 23, 34], "43% 23% 34%"),
        ([14, 13, 13], "35% 32.5% 32.5%"),
        ([1, 1, 1], "33.3% 33.3% 33.3%"),
        ([499, 1], "99.8% 0.2%"),
        ([0, 0, 0, 0, 0], "0% 0% 0% 0% 0%"),
    ],
)
def test_percentages_get_a_decimal_where_whole_ones_would_mislead(counts, shown):
    assert [bar.percentage for bar in bar_chart("", dict(enumerate(counts)), str).bars] == shown.split()


def test_each_bar_has_its_own_expected_line(app):
    shares = {"a": Fraction(1, 4), "b": Fraction(1, 2), "c": Fraction(1, 4)}
    with app.test_request_context():
        chart = bar_chart("", {"a": 43, "b": 23, "c": 34}, str.upper, shares, hook="gestures")
        drawn = get_template_attribute("macros/charts.html", "shares")(chart)
    table = BeautifulSoup(drawn, "html.parser").table
    hooks = [table[f"data-{name}"] for name in ("chart", "counts", "expected")]
    assert hooks == ["gestures", "43 23 34", "0.25 0.5 0.25"]
    assert [line["x1"] for line in table.select("line")] == ["25.00%", "50.00%", "25.00%"]
    assert [bar["width"] for bar in table.select(".bar")] == ["43.0%", "23.0%", "34.0%"]
