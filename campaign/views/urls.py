from django.urls import include, path

from campaign.views import account, backups, calendars, help, internet, owner, people, reseating, signing_in, site

seats = [
    path("", people.people, name="people"),
    path("codes", reseating.codes, name="seat-codes"),
    path("new", people.add, name="seat-new"),
    path("<slug:seat>/edit", people.edit, name="seat-edit"),
    path("<slug:seat>/link", people.link, name="seat-link"),
    path("<slug:seat>/invite", people.invite, name="seat-invite"),
    path("<slug:seat>/revoke", people.revoke, name="seat-revoke"),
    path("<slug:seat>/remove", people.remove, name="seat-remove"),
]
own_account = [
    path("password", account.password, name="password"),
    path("delete", account.delete, name="account-delete"),
    path("tokens/new", account.new_token, name="token-new"),
    path("tokens/<slug:token>/revoke", account.revoke_token, name="token-revoke"),
    path("invitations/new", owner.invite_referee, name="referee-invite"),
    path("invitations/<slug:invitation>/withdraw", owner.withdraw, name="referee-withdraw"),
]
running_the_site = [
    path("backups", backups.page, name="backups"),
    path("backups/new", backups.back_up_now, name="backup-new"),
    path("backups/<str:backup>", backups.download, name="backup-download"),
    path("address", internet.page, name="site-address"),
    path("address/check", internet.check, name="site-check"),
    path("echo/<str:ticket>", internet.echo, name="site-echo"),
    path("hand-over", owner.hand_over, name="site-hand-over"),
    path("accounts/<slug:account>/recover", owner.recover, name="site-recover"),
    path("accounts/<slug:account>/dismiss", owner.dismiss, name="site-dismiss"),
    path("accounts/<slug:account>/delete", owner.delete, name="site-delete"),
]
urlpatterns = [
    path("", site.home, name="home"),
    path("healthz", site.health, name="health"),
    path("manifest.webmanifest", site.manifest, name="manifest"),
    path("help/", help.first_page),
    path("help/<path:page>", help.show, name="help"),
    path("sign-in", signing_in.sign_in, name="sign-in"),
    path("sign-out", signing_in.sign_out, name="sign-out"),
    path("join/<slug:secret>", signing_in.join, name="join"),
    path("join/<slug:secret>/keep", signing_in.keep, name="join-keep"),
    path("invite/<slug:secret>", signing_in.invitation, name="invitation"),
    path("account", account.account, name="account"),
    path("account/", include(own_account)),
    path("site", owner.site, name="site"),
    path("site/", include(running_the_site)),
    path("c/<slug:campaign>/calendar/read", calendars.read, name="calendar-read"),
    path("c/<slug:campaign>/calendar/edit", calendars.edit, name="calendar-edit"),
    path("c/<slug:campaign>/calendar/import", calendars.import_file, name="calendar-import"),
    path("c/<slug:campaign>/people/", include(seats)),
]
