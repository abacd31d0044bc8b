from django.urls import path, re_path

from characters import converters  # noqa: F401
from characters.web.socket import VERSIONS, ScreenSocket, turn_away

urlpatterns = [
    *(
        path(f"live/{screen}/<id:pk>/", ScreenSocket.as_asgi(), {"screen": screen}, name=screen)
        for screen in VERSIONS
    ),
    re_path("", turn_away, name="unknown"),  # type: ignore[arg-type]
]
