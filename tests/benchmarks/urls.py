from django.http import HttpResponse
from django.urls import include, path

# The middleware has signed the user in before it runs.
urlpatterns = [
    path("empty/", lambda request: HttpResponse()),
    path("", include("fatigue_site.urls")),
]
