from django.urls import include, path

from campaign.views import lost_replies

urlpatterns = [
    path("settle", lost_replies.settle, name="settle"),
    path("", include("campaign.views.urls")),
    path("", include("skills.urls")),
]

handler400 = "campaign.views.site.bad_request"
handler404 = "campaign.views.site.not_found"
handler500 = "campaign.views.site.server_error"
