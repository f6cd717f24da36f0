"""What happens to each fetched page: strip, tokenize, score, store."""
