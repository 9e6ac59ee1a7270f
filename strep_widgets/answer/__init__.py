"""Which method to take, what it gives up and how sure that is, in the words of `wording.json`.

`js/src/answer/` says the same in the browser.
"""

from .cards import Card, cards_of
from .verdict import Answer, answers

__all__ = ["Answer", "Card", "answers", "cards_of"]
