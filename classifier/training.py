"""Train a profile filter on labelled pages."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, cycle

from classifier.anonymity import MIN_SITES, NameSieve
from classifier.disguises import disguises
from classifier.errors import InputError
from classifier.features import page_tokens, plain_word, url_tokens
from classifier.filters import filter_name
from classifier.paper import PaperFilter
from classifier.scoring import Example, ProfileFilter
from classifier.zoned import ZonedFilter

# Chosen by cross-validation over sites.
RATE_FLOOR = 0.02
RATIO_POWER = 0.2
SPREAD = 0.85
WORD_SPREAD = SPREAD / 2
PRIOR_MEAN = 0.2


def train_filter(
    name: str | None, examples: Sequence[Example], without_names: NameSieve | None = None
) -> ProfileFilter:
    """Return a filter that has learned these pages alone, leaving out any word that the sieve stops."""
    if len({example.is_profile for example in examples}) < 2:
        raise InputError("Training needs at least one profile and one other page")
    train = _train_paper if filter_name(name) == PaperFilter.name else _train_zoned
    return train(examples, without_names)


def _widespread(examples: Sequence[Example], pages: Iterable[Iterable[str]]) -> list[str]:
    """Return the tokens that several sites have, or every token if there are hardly that many sites."""
    sites: defaultdict[str, set[str]] = defaultdict(set)
    for example, tokens in zip(examples, pages, strict=True):
        for token in tokens:
            sites[token].add(example.site)
    needed = MIN_SITES if len({example.site for example in examples}) >= 4 * MIN_SITES else 1
    return sorted(token for token, seen in sites.items() if len(seen) >= needed)


def _train_paper(examples: Sequence[Example], sieve: NameSieve | None) -> PaperFilter:
    trained = PaperFilter().taught(examples)
    if sieve is None:
        return trained
    words = _widespread(examples, (trained.tokenize(example.page) for example in examples))
    return replace(
        trained, counts={word: trained.counts[word] for word in words if not sieve.may_be_name(word)}
    )


def _train_zoned(examples: Sequence[Example], sieve: NameSieve | None) -> ZonedFilter:
    stray_lines = sorted(
        line
        for example in examples
        if not example.is_profile
        for line in example.page.main.split("\n", 20)[3:20]
        if len(line) > 15
    )
    views = [_views(example, stray_lines) for example in examples]
    vocabulary = [
        token
        for token in _widespread(examples, (with_url + without_url for with_url, without_url, *_ in views))
        if not (sieve and sieve.may_be_name(plain_word(token)))
    ]
    pages = list(chain.from_iterable(views))
    labels = [example.is_profile for example in examples for _ in views[0]]
    prior, weights = _most_probable_weights(vocabulary, pages, labels, copies=len(views[0]))
    rounded = zip(vocabulary, (round(weight, 3) for weight in weights), strict=True)
    trained = ZonedFilter(round(prior, 3), {token: weight for token, weight in rounded if weight})
    profiles = [view[0] for view, example in zip(views, examples, strict=True) if example.is_profile]
    return replace(trained, anchor=_anchor(trained, profiles, vocabulary))


def _anchor(trained: ZonedFilter, profiles: list[list[str]], vocabulary: list[str]) -> dict[str, float]:
    """Return each token's share of the profiles, counting most those that a small change would lose."""
    chances = [trained.score(dict.fromkeys(tokens, "")).probability for tokens in profiles]
    doubts = [chance * (1 - chance) for chance in chances]
    total = sum(doubts) or 1
    shares: defaultdict[str, float] = defaultdict(float)
    for tokens, doubt in zip(profiles, doubts, strict=True):
        for token in tokens:
            shares[token] += doubt / total
    return {token: share for token in vocabulary if (share := round(shares[token], 2))}


def _views(example: Example, stray_lines: Sequence[str]) -> list[list[str]]:
    """Return the tokens of a page with its address, without one as a saved file is, and in disguises."""
    tokens = page_tokens(example.page)
    cues = (word for token, word in tokens.items() if not plain_word(token))
    pages = [tokens, tokens, *map(page_tokens, disguises(example.page, cues, stray_lines))]
    urls = cycle((url_tokens(example.url), url_tokens("")))
    return [[*page, *url] for page, url in zip(pages, urls, strict=False)]


def _most_probable_weights(
    vocabulary: list[str], pages: list[list[str]], labels: list[bool], copies: int
) -> tuple[float, list[float]]:
    """Return the log-odds of an empty page and each token's weight, at the mode of their posterior.

    Naive Bayes counts 学歴, 職歴 and 卒業 as three independent signs, and so is sure of everything. Here its
    log-ratio only sets each weight's prior: the sign, which the weight keeps, and how large it may grow.
    Fitting the weights together then shares out what the tokens say in common, which calibrates the sum.
    """
    # Imported here: they take half a second, which the paper's filter need not pay.
    import numpy as np
    from scipy import optimize, sparse, special

    column = {token: number for number, token in enumerate(vocabulary)}
    rows = [[column[token] for token in page if token in column] for page in pages]
    columns = np.concatenate(rows).astype(int)
    starts = np.cumsum([0, *map(len, rows)])
    has = sparse.csr_array((np.ones(len(columns)), columns, starts), shape=(len(rows), len(vocabulary)))
    is_profile = np.array(labels)

    ratio = np.log((has[is_profile].mean(axis=0) + RATE_FLOOR) / (has[~is_profile].mean(axis=0) + RATE_FLOOR))
    spread = np.array([WORD_SPREAD if plain_word(token) else SPREAD for token in vocabulary])
    scale = np.sign(ratio) * np.abs(ratio) ** RATIO_POWER * spread

    def cost(point: np.ndarray) -> tuple[float, np.ndarray]:
        log_odds = point[0] + has @ (scale * point[1:])
        from_prior = point[1:] - PRIOR_MEAN
        # A page's copies together count as one page.
        misfit = (np.logaddexp(0, log_odds) - is_profile * log_odds).sum() / copies
        surprise = (special.expit(log_odds) - is_profile) / copies
        gradient = np.r_[surprise.sum(), scale * (surprise @ has) + from_prior]
        return misfit + from_prior @ from_prior / 2, gradient

    bounds = [(None, None), *[(0, None)] * len(vocabulary)]
    best = optimize.minimize(cost, np.zeros(len(bounds)), jac=True, bounds=bounds, tol=1e-12).x
    return float(best[0]), (scale * best[1:]).tolist()
