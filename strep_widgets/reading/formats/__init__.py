"""Files and folders as `Results`. Loaded only when one is read."""

from .choices import Choices
from .dispatch import read_file
from .paper import read_folder

__all__ = ["Choices", "read_file", "read_folder"]
