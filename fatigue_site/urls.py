from django.urls import include, path

from fatigue_site.health import healthz

urlpatterns = [path("healthz", healthz, name="healthz"), path("", include("characters.urls"))]

handler400 = "characters.views.errors.bad_request"
handler403 = "characters.views.errors.forbidden"
handler404 = "characters.views.errors.not_found"
handler500 = "characters.views.errors.server_error"
