"""Text in, numbers out. Imports no Scrapy, store or network code."""
