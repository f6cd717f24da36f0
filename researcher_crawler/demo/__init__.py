"""A fictional web on loopback, on which the real spiders and pipelines run offline."""
