"""The keywords of a paper, and the keyword profile of several, in English and Japanese."""

from classifier.keywords.phrases import Keyword
from classifier.keywords.profiles import METHODS, keyword_profile
from classifier.keywords.ranking import extract_keywords

__all__ = ["METHODS", "Keyword", "extract_keywords", "keyword_profile"]
