"""Many strings in a few arrays, of which only those that are asked for get decoded."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from tabwib.arrays import Indices, offsets_of
from tabwib.store import Saved
from tabwib.text.strings import to_arrow, to_buffer

# Larger blocks pack tighter, and take longer to give one entry.
BLOCK = 64
_ZSTD = pa.Codec("zstd", 7)


@dataclass(frozen=True, eq=False)
class Entries(Saved, tag="strings"):
    """Strings laid end to end in UTF-8."""

    data: NDArray[np.uint8]
    offsets: Indices

    @classmethod
    def of(cls, strings: Iterable[str]) -> "Entries":
        data, offsets = to_buffer(to_arrow(list(strings)))
        return cls(data.view(np.uint8), offsets.astype(np.uint32))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def take(self, rows: Indices) -> list[str]:
        data = self.data.data
        bounds = zip(self.offsets[rows].tolist(), self.offsets[rows + 1].tolist(), strict=True)
        return [str(data[start:end], "utf-8") for start, end in bounds]


@dataclass(frozen=True, eq=False)
class PackedEntries(Saved):
    """Strings compressed in blocks. `offsets` are those of the strings before packing."""

    data: NDArray[np.uint8]
    blocks: Indices
    offsets: Indices

    @classmethod
    def of(cls, strings: pa.Array | pa.ChunkedArray) -> "PackedEntries":
        whole = pa.chunked_array(strings).cast(pa.large_string()).fill_null("").combine_chunks()
        plain, offsets = to_buffer(whole)
        edges = np.append(offsets[:-1:BLOCK], offsets[-1])
        packed = [
            _ZSTD.compress(block, asbytes=True) for block in np.split(plain, edges[1:-1].tolist())
        ]
        blocks = offsets_of(np.array([len(block) for block in packed]))
        return cls(np.frombuffer(b"".join(packed), np.uint8), blocks, offsets.astype(np.uint32))

    def __getitem__(self, row: int) -> str:
        block, place = divmod(row, BLOCK)
        edges = self.offsets[block * BLOCK :][: BLOCK + 1]
        edges = edges - edges[0]
        packed = self.data[self.blocks[block] : self.blocks[block + 1]]
        # A codec of its own, since one is not safe to share between threads.
        plain = pa.decompress(packed, int(edges[-1]), "zstd", asbytes=True)
        return str(plain[edges[place] : edges[place + 1]].decode())
