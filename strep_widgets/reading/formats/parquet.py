"""Parquet files."""

import io

from ...core.errors import StrepError
from .. import limits
from ..raw_table import RawTable


def read_parquet(data: bytes) -> RawTable:
    try:
        import pyarrow
        import pyarrow.parquet
    except ImportError as error:
        raise StrepError("Parquet needs pyarrow. Run: pip install pyarrow") from error
    try:
        file = pyarrow.parquet.ParquetFile(io.BytesIO(data))
        limits.check_shape(file.metadata.num_rows, file.metadata.num_columns)
        return RawTable(frame=file.read(use_pandas_metadata=True).to_pandas())
    except (pyarrow.ArrowException, OSError) as error:
        raise StrepError(f"The Parquet file is damaged ({error}). Write it again.") from error
