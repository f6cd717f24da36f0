"""Keywords in; ranked researchers, their profile pages and independent reviewers out."""
