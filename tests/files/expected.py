import csv


def expected_rows(table):
    """The rows of a tab-separated table of reference results."""
    with open(table, encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert rows
    return rows
