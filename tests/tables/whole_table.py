from tabwib.tables.reading import open_table
from tabwib.tables.stream import ReadOptions


def read_table(path, **options):
    return open_table(path, ReadOptions(**options)).read_all()
