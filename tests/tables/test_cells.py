import pyarrow as pa
import pytest

from tabwib.tables.cells import as_text
from tabwib.text.strings import to_buffer


@pytest.mark.parametrize("type_", [pa.null(), pa.string(), pa.int64(), pa.string_view()])
def test_a_column_with_no_values_is_empty_texts(type_):
    data, offsets = to_buffer(as_text(pa.chunked_array([pa.nulls(2, type_)])))
    assert (data.tolist(), offsets.tolist()) == ([], [0, 0, 0])
