"""What is kept between runs: the rules once, over SQLite and MongoDB."""
