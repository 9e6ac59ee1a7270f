from ._board import boards_of as boards_of
