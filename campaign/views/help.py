"""The manual's pages, which anyone may read."""

from django.http import FileResponse, Http404, HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaign import manual


@require_safe
def first_page(request: HttpRequest) -> HttpResponseBase:
    return redirect("help", next(iter(manual.PAGES)))


@require_safe
def show(request: HttpRequest, page: str) -> HttpResponseBase:
    if page in manual.PAGES:
        context = {"title": manual.PAGES[page], "name": page, "page": manual.page(page), "pages": manual.PAGES}
        return render(request, "help.html", context)
    if page in manual.attachments():
        return FileResponse(manual.attachments()[page].open("rb"))
    raise Http404
