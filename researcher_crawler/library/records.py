"""A paper as it is read from a file."""

from dataclasses import dataclass

from researcher_crawler.people.records import Author, Paper


@dataclass(frozen=True, slots=True)
class Manuscript:
    id: str  # the record's id or BibTeX key, or else the file's name without its ending
    title: str
    abstract: str = ""
    text: str = ""  # the abstract and the body, without the byline, the keywords and the reference list
    keywords: tuple[str, ...] = ()  # the authors' own
    authors: tuple[Author, ...] = ()  # a best effort for PDF, DOCX and text; none for a blinded paper
    english_title: str = ""
    year: int | None = None
    venue: str = ""
    doi: str = ""
    url: str = ""

    @property
    def document(self) -> tuple[str, str]:
        """The title and text from which to extract keywords, with the authors' own in the lead."""
        return self.title, "\n".join((*self.keywords, self.text))

    def as_paper(self) -> Paper:
        return Paper(
            title=self.title,
            authors=self.authors,
            year=self.year,
            url=self.url,
            english_title=self.english_title,
            abstract=self.abstract,
            venue=self.venue,
            doi=self.doi,
        )
