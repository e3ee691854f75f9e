"""Gives the addresses of the clients, their pages and their facts."""

from django.urls import URLPattern, URLResolver, include, path

from memory.views import add_and_correct, client_page, fact_drawer, forget, hand_over, lookups, versions, wrong_client
from memory.views.client_list.excel_export import export
from memory.views.client_list.page import client_list

fact = [
    path("", fact_drawer.show, name="fact"),
    path("correct/", add_and_correct.correct, name="correct"),
    path("forget/", forget.forget, name="forget"),
    path("confirm/", fact_drawer.confirm, name="confirm"),
    path("keep-open/", fact_drawer.keep_open, name="keep-open"),
    path("take-back/", fact_drawer.take_back, name="take-back"),
    path("sources/<int:place>/wrong-client/", wrong_client.wrong_client, name="wrong-client"),
]
# An address of one segment names a page, and a bank can add pages. So all others have at least two.
client: list[URLPattern | URLResolver] = [
    path("", client_page.client_page, name="client"),
    path("do/add/", add_and_correct.add, name="add"),
    path("do/add/<slug:field_id>/", add_and_correct.add, name="add"),
    path("do/rebuild/", client_page.rebuild, name="rebuild"),
    path("do/hand-over/", hand_over.hand_over, name="hand-over"),
    path("<slug:page_id>/", client_page.client_page, name="page"),
    path("<slug:page_id>/markdown/", versions.markdown, name="markdown"),
    path("<slug:page_id>/versions/", versions.versions, name="versions"),
    path("<slug:page_id>/versions/<int:number>/", versions.versions, name="versions"),
    path("facts/<slug:fact_id>/", include(fact)),
]
urlpatterns = [
    path("clients/", client_list, name="clients"),
    path("export/clients/", export, name="export-clients"),
    path("clients/<str:client_id>/", include(client)),
    path("search/", lookups.find, name="search"),
    path("query/", lookups.answer, name="query"),
]
