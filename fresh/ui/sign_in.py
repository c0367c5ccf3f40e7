"""The HTTP side of a sign-in: the launch link, the two routes and the cookie. A page cannot set a cookie."""

import hashlib
import os
from urllib.parse import quote, unquote, urlencode

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from fresh import access
from fresh.paths import home_dir
from fresh.ui.visit import VISITS, token_in

TOKEN = "token"
OLD_LINK = "old_link"
SECRET_HEADER = "Fresh-Secret"  # Another site's page cannot send a header of ours, as it could a form.


def cookie_name() -> str:
    """Cookies ignore ports, so each store has its own. Replicas share a store, and so the cookie."""
    return f"fresh_sign_in_{hashlib.sha256(os.fsencode(home_dir().absolute())).hexdigest()[:8]}"


def launch_link(app: ASGIApp) -> ASGIApp:
    """Middleware that trades `?token=…` on any page for a cookie, and takes it out of the address bar."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["method"] == "GET" and TOKEN in Request(scope).query_params:
            await (await run_in_threadpool(_follow_link, Request(scope)))(scope, receive, send)
        else:
            await app(scope, receive, send)

    return answer


def _follow_link(request: Request) -> Response:
    def back(*more: tuple[str, str]) -> Response:
        # Relative, so that it holds behind any proxy and can lead to no other site.
        query = urlencode([each for each in request.query_params.multi_items() if each[0] != TOKEN] + [*more])
        page = quote(request.scope["path"].rpartition("/")[2])
        return RedirectResponse(f"./{page}?{query}".rstrip("?"), 303, {"Cache-Control": "no-store"})

    try:
        return _with_cookie(back(), request, access.sign_in_by_token(request.query_params[TOKEN]))
    except access.SignInError:
        return back((OLD_LINK, "1"))


def _sign_in(request: Request) -> Response:
    if SECRET_HEADER not in request.headers:
        return PlainTextResponse(f"Send the password in the header {SECRET_HEADER}.", 400)
    try:
        secret = access.sign_in(unquote(request.headers[SECRET_HEADER]))
    except access.SignInError as error:
        return PlainTextResponse(str(error), 429 if isinstance(error, access.TooManyGuessesError) else 403)
    return _with_cookie(Response(status_code=204), request, secret)


def _sign_out(request: Request) -> Response:
    response = Response(status_code=204)
    if secret := request.cookies.get(cookie_name()):
        access.revoke(secret)
        response.delete_cookie(cookie_name())
        if visit := VISITS.find(token_in(request.cookies)):  # It may hold stored data, and others use tills.
            visit.clear()
    return response


def _with_cookie(response: Response, request: Request, secret: str) -> Response:
    # A browser keeps the sign-in that its open tabs hold, so that one sign-out ends them all.
    if access.role_of(request.cookies.get(cookie_name())) is access.Role.STAFF:
        access.revoke(secret)
        return response
    https = "https" in (request.url.scheme, request.headers.get("X-Forwarded-Proto"))
    seconds = int(access.SIGN_IN_LASTS.total_seconds())
    response.set_cookie(cookie_name(), secret, seconds, secure=https, httponly=True, samesite="lax")
    return response


SIGN_IN_ROUTES = [  # Under whatever base path the app is served at.
    Route("/{base:path}sign-in", _sign_in, methods=["POST"]),
    Route("/{base:path}sign-out", _sign_out, methods=["POST"]),
]
