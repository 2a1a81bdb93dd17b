"""Reading Parquet, in flat memory."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from tabwib.tables.stream import BATCH_BYTES, ReadOptions, TableStream

# A Parquet file does not say how large its rows are once decoded, so it is read in small parts.
_PARQUET_ROWS, _PARTS = 2048, 16


def read_parquet(path: Path, options: ReadOptions) -> TableStream:
    import pyarrow.parquet as pq

    # With a buffer, a row group is read a page at a time however large it is.
    parquet = pq.ParquetFile(path, buffer_size=1 << 20, pre_buffer=False)

    def batches() -> Iterator[pa.Table]:
        parts: list[pa.RecordBatch] = []
        with parquet:
            for part in parquet.iter_batches(_PARQUET_ROWS, use_threads=False):
                part.validate(full=True)
                parts.append(part)
                if sum(each.nbytes for each in parts) >= BATCH_BYTES or len(parts) >= _PARTS:
                    yield pa.Table.from_batches(parts)
                    parts = []
        yield pa.Table.from_batches(parts, parquet.schema_arrow)

    return TableStream(parquet.schema_arrow, batches())
