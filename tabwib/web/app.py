"""The page and the API as one ASGI application."""

from collections.abc import Sequence
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles

from tabwib.maps.page import STATIC as MAP_VIEW
from tabwib.version import __version__
from tabwib.web.api import classify, examples, files, find, maps, models, quran
from tabwib.web.catalogue import Catalogue
from tabwib.web.guards import Guards
from tabwib.web.refusals import Refusal, explain_refusals

STATIC = Path(__file__).parent / "static"


def create_app(extra_models: Sequence[str] = (), allowed_hosts: Sequence[str] = ()) -> FastAPI:
    """Offer the built-in models and `extra_models`, on loopback names and `allowed_hosts`."""
    app = FastAPI(
        title="tabwib",
        version=__version__,
        description="Suggested topics for hadith and Qur'an verses, never a ruling or a grade.",
        # FastAPI's own documentation pages load their scripts from the internet.
        docs_url=None,
        redoc_url=None,
        responses={"4XX": {"model": Refusal}, 503: {"model": Refusal}},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.catalogue = Catalogue(extra_models)
    app.add_middleware(Guards, allowed_hosts=allowed_hosts)
    explain_refusals(app)
    for routes in (find, classify, models, examples, files, maps, quran):
        app.include_router(routes.router, prefix="/api")
    app.mount("/static", StaticFiles(directory=STATIC))
    app.mount("/map-view", StaticFiles(directory=MAP_VIEW))

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    @app.get("/docs", include_in_schema=False)
    async def docs() -> RedirectResponse:
        return RedirectResponse("./#api")

    return app
