"""A progress bar, for a crawl on a terminal."""

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn
from rich.text import Text

from researcher_crawler.store.researchers import Researcher
from researcher_crawler.store.runs import Run


class ProgressBar:
    def __init__(self) -> None:
        columns = (BarColumn(), TextColumn("{task.description}"), TimeElapsedColumn())
        self._bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
        self._task = self._bar.add_task("Listing authors", total=None)
        self._bar.start()

    def show(self, run: Run) -> None:
        done = sum(run.statuses.values())
        expected = run.people * len(run.listings) / run.listed if run.listed else None
        keywords = f"{run.listed}/{len(run.listings)} keywords, " * (len(run.listings) > 1)
        description = f"{keywords}{done}/{run.people} researchers, {run.pages} pages"
        self._bar.update(self._task, completed=done, total=expected, description=description)

    def announce(self, researcher: Researcher) -> None:
        result = researcher.profile.url if researcher.profile else researcher.status.replace("_", " ")
        # As Text and printable, so that a name is neither markup nor a terminal's control code.
        line = "".join(each if each.isprintable() else " " for each in f"{researcher.name}  {result}")
        self._bar.console.print(Text(line), soft_wrap=True)

    def stop(self) -> None:
        self._bar.stop()
