"""From a manuscript to reviewers: matching, conflicts, panels and assignment."""
