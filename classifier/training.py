"""Train a profile filter on labelled pages."""

from collections import defaultdict
from collections.abc import Sequence

from classifier.errors import InputError
from classifier.filters import filter_name
from classifier.paper import PaperFilter
from classifier.scoring import Example, ProfileFilter
from classifier.zoned import ZonedFilter
from classifier.zones import zoned_tokens


def train_filter(name: str | None, examples: Sequence[Example]) -> ProfileFilter:
    if len({example.is_profile for example in examples}) < 2:
        raise InputError("Training needs at least one profile and one other page")
    if filter_name(name) == "paper":
        return PaperFilter().taught(examples)
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    pages = [zoned_tokens(example.page, example.url) for example in examples]
    sites = defaultdict(set)
    for example, tokens in zip(examples, pages, strict=True):
        for token in tokens:
            sites[token].add(example.site)
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform({t: 1 for t in tokens if len(sites[t]) >= 8} for tokens in pages)
    fitted = LogisticRegression().fit(matrix, [example.is_profile for example in examples])
    weights = dict(zip(vectorizer.feature_names_, fitted.coef_[0].round(3).tolist(), strict=True))
    return ZonedFilter(float(fitted.intercept_[0]), weights)
