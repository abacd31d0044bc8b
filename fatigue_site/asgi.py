"""What uvicorn serves."""

from a2wsgi import WSGIMiddleware

from fatigue_site import wsgi

# Django's ASGI handler gives every request a new thread and a new database connection.
# The views are synchronous, so a small pool that keeps both does less work.
THREADS = 4

application = WSGIMiddleware(wsgi.application, workers=THREADS)  # type: ignore[arg-type]
