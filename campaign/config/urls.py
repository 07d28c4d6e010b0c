from django.urls import include, path

urlpatterns = [path("", include("campaign.views.urls")), path("", include("skills.urls"))]

handler400 = "campaign.views.site.bad_request"
handler404 = "campaign.views.site.not_found"
handler500 = "campaign.views.site.server_error"
