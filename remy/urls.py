"""Maps every address to its view, or to the package that has its own addresses."""

from django.contrib.auth.views import LogoutView
from django.urls import include, path

from remy.accounts import cover_page, invitations, own_changes
from remy.accounts.first_admin import first_admin
from remy.accounts.oidc import views as oidc
from remy.accounts.sign_in import SignIn
from remy.admin.site import site
from remy.jobs.core_sync import identify
from remy.views import briefs_and_letters, health, home, reading_policies, start_refresh, upload

handler500 = "remy.ops.disk_and_database_errors.server_error"
urlpatterns = [
    path("", home.home, name="home"),
    path("sign-in/", SignIn.as_view(), name="sign-in"),
    path("sign-in/oidc/", oidc.start, name="oidc-start"),
    path("sign-in/oidc/done/", oidc.finish, name="oidc-finish"),
    path("first-admin/", first_admin, name="first-admin"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("welcome/", invitations.welcome, name="welcome"),
    path("changes/seen/", own_changes.dismiss_changes, name="dismiss-changes"),
    path("cover/", cover_page.cover, name="cover"),
    path("cover/<int:cover_id>/end/", cover_page.end_cover, name="end-cover"),
    path("health/", health.health, name="health"),
    path("refresh/", start_refresh.refresh, name="refresh"),
    path("upload/", upload.upload, name="upload"),
    path("upload/settle/", upload.settle_upload, name="settle-upload"),
    path("policies/", reading_policies.policy, name="policies"),
    path("policies/<slug:name>/", reading_policies.policy, name="policy"),
    path("briefs/<str:client_id>/", briefs_and_letters.new_brief, name="brief"),
    path("briefs/<str:client_id>/<slug:brief_id>/", briefs_and_letters.brief, name="brief"),
    path("identify/<str:client_id>/", identify.identify, name="identify"),
    path("letters/<str:client_id>/", briefs_and_letters.letter, name="letter"),
    path("", include("remy.api.urls")),
    path("", include("remy.originals.urls")),
    path("", include("remy.meetings.urls")),
    path("", include("cards.urls")),
    path("", include("memory.urls")),
    path("admin/", site.urls),
]
