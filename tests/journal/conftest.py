import pytest

from tests.support.table import make_table


@pytest.fixture
def start(tmp_path):
    tables = []

    def start(folder=tmp_path):
        tables.append(make_table(folder))
        return tables[-1]

    yield start
    for table in tables:
        table.journal.close()
