"""Scrapy settings. docs/settings.md explains those that users change; a source's own stand in its file."""

BOT_NAME = "researcher-crawler"
SPIDER_MODULES = ["researcher_crawler.spiders"]
COMMANDS_MODULE = "researcher_crawler.commands"

# The paper's seven parameters
AUTHORS_PER_KEYWORD = 5
LINKS_PER_AUTHOR = 40
PROFILES_PER_AUTHOR = -1
DOWNLOAD_TIMEOUT = 15
PROFILE_THRESHOLD = None
PROFILE_BIAS = 1
TOKENS_PER_PAGE = 50

# The search
AUTHOR_SOURCES = None  # Those that need no key, and any whose key is set.
PAGE_SOURCES = None
PROFILE_FILTER = None  # That of PROFILE_MODEL, or else the best that we have.
PROFILE_MODEL = None
FETCH_ALL_LINKS = False
AUTHOR_RANKING = "relevant"
JAPANESE_AUTHORS_ONLY = True
YEAR_FROM = None
YEAR_TO = None
RENDER_PAGES = True
BROWSER_PATH = None

# The store, and runs on a schedule
STORE_URI = None
FRESH_DAYS = 6  # Under a week, so that a weekly run finds the last one stale.
SEARCH_AGAIN_DAYS = 30
PAGE_TEXT_DAYS = 90
RUN_ID = None
FEED_LANGUAGE = "en"

# Politeness
USER_AGENT = "researcher-crawler/0.1 (finds reviewers for journal editors; obeys robots.txt)"
DEFAULT_REQUEST_HEADERS = {
    "Accept": "text/html,application/xhtml+xml,*/*;q=0.8",
    "Accept-Language": "ja,en;q=0.8",
}
ROBOTSTXT_OBEY = True
ROBOTSTXT_EXEMPT_HOSTS: list[str] = []
DOWNLOAD_DELAY = 1
DOWNLOAD_DELAY_JITTER = 0  # A random delay would sometimes be shorter than the one that we promise.
CONCURRENT_REQUESTS_PER_DOMAIN = 2
LONGEST_WAIT = 60
RETRY_TIMES = 1
REDIRECT_MAX_TIMES = 8
METAREFRESH_MAXDELAY = 11  # "This page has moved" waits up to ten seconds; a longer wait is a reload.

# Safety
ALLOWED_PRIVATE_NETWORKS: list[str] = []
DOWNLOAD_MAXSIZE = 10_000_000
DOWNLOAD_WARNSIZE = 0
DOWNLOAD_VERIFY_CERTIFICATES = True
DOWNLOAD_HANDLERS = {"data": None, "file": None, "ftp": None, "s3": None}
DNS_TIMEOUT = 10
TWISTED_DNS_RESOLVER = "researcher_crawler.middlewares.addresses.PinningResolver"
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False

# Awaited requests skip the scheduler, so these two are their only limit: Scrapy runs at most four times
# CONCURRENT_REQUESTS of them at once, which stays within the 256 files that macOS allows a process.
CONCURRENT_REQUESTS = 24
RESPONSE_MAX_ACTIVE_SIZE = 150_000_000

DOWNLOADER_MIDDLEWARES = {
    "researcher_crawler.middlewares.addresses.AddressGuardMiddleware": 50,
    "researcher_crawler.middlewares.robots.RobotsMiddleware": 100,
    "researcher_crawler.middlewares.rendering.RenderingMiddleware": 500,
    "researcher_crawler.middlewares.pacing.PacingMiddleware": 555,
    "researcher_crawler.middlewares.non_text.NonTextMiddleware": 40,
    "scrapy.downloadermiddlewares.robotstxt.RobotsTxtMiddleware": None,
    # Each of these costs time on every page, for something that we never do.
    "scrapy.downloadermiddlewares.httpauth.HttpAuthMiddleware": None,
    "scrapy.downloadermiddlewares.offsite.OffsiteMiddleware": None,
    "scrapy.downloadermiddlewares.stats.DownloaderStats": None,
}
COOKIES_ENABLED = False

ITEM_PIPELINES = {
    "researcher_crawler.pipelines.strip.StripPipeline": 100,
    "researcher_crawler.pipelines.mask.MaskPipeline": 150,
    "researcher_crawler.pipelines.tokenize.TokenizePipeline": 200,
    "researcher_crawler.pipelines.score.ScorePipeline": 300,
    "researcher_crawler.pipelines.identify.IdentifyPipeline": 400,
    "researcher_crawler.pipelines.store.StorePipeline": 500,
}

EXTENSIONS = {
    # It would empty the old feed at the start. Ours is written from the store, at the end.
    "scrapy.extensions.feedexport.FeedExporter": None,
    "scrapy.extensions.remote_control.RemoteControl": None,
    "scrapy.extensions.telnet.TelnetConsole": None,
}

# Dead links are everyday matter: the closing summary counts them, and LOG_LEVEL=INFO names them.
LOG_LEVEL = "WARNING"
RETRY_GIVE_UP_LOG_LEVEL = "INFO"
LOG_LEVELS = {
    "scrapy.core.downloader.handlers.http11": "ERROR",
    "scrapy.downloadermiddlewares.httpcompression": "ERROR",
    "pymongo": "WARNING",
}
