from django.urls import include, path

urlpatterns = [path("", include("characters.urls"))]

handler400 = "characters.views.errors.bad_request"
handler403 = "characters.views.errors.forbidden"
handler404 = "characters.views.errors.not_found"
handler500 = "characters.views.errors.server_error"
