"""Outside services, one a file: build a request, parse a reply, state the limits."""
