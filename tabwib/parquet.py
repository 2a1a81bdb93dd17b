"""The pipeline's tables on disk."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from tabwib.atomic import new_file


def write_parquet(table: pa.Table, path: Path) -> None:
    """Equal tables give equal bytes, however they are chunked in memory."""
    with new_file(path) as draft:
        pq.write_table(table.combine_chunks(), draft, compression="zstd")


def read_parquet(path: Path) -> pa.Table:
    """Unlike `pq.read_table`, this does not import Arrow's datasets, and with them pandas."""
    with pq.ParquetFile(path) as file:
        return file.read()
