"""The handlers, one module a subject. Each has a `router`."""
