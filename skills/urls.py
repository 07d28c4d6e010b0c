from django.urls import path

from skills.api.root import api

urlpatterns = [path("api/v1/", api.urls)]
