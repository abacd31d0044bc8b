from django.urls import include, path

from fatigue_site.health import healthz

urlpatterns = [path("healthz", healthz, name="healthz"), path("", include("characters.urls"))]

handler400 = "characters.web.errors.bad_request"
handler403 = "characters.web.errors.forbidden"
handler404 = "characters.views.farewells.not_found"
handler500 = "characters.web.errors.server_error"
