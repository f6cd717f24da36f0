"""The spiders, which only decide what to request next."""
