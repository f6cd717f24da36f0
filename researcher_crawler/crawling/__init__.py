"""The steps of a crawl, which the spiders put together."""
